package dev.setpoint.sensor.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.syntax.Phrase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds text that bypasses translation, and translations that are missing or don't fit.
 *
 * @param insists whether to look for hard-coded text even where nothing is localised yet
 */
record Localisation(boolean insists) implements Auditor {
    private static final Pattern LIBRARY = Pattern.compile(
            "\"([\\w@/-]*(i18next|vue-i18n|@nuxtjs/i18n|react-intl|next-intl|next-translate|typesafe-i18n)|@lingui/\\w+|@fluent/\\w+)\"\\s*:");
    private static final Pattern KEY = Pattern.compile(
            "(?:(?<![\\w.])\\$?t|(?:i18n(?:ext|\\.global)?|this|props)\\.\\$?t)\\(\\s*([\"'`])([^\"'`$\\n\\\\]+)\\1\\s*[,)]"
                    + "|(?:\\s(?:i18nKey|keypath|data-i18n)=|<FormattedMessage\\s+id=|formatMessage\\(\\{\\s*id:\\s*)([\"'])([^\"'\\[{\\n]+)\\3");
    private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*(//.*|\\{?/\\*(?s:.*?)\\*/|<!--(?s:.*?)-->)");
    private static final int MOST_LISTED = 10;

    @Override
    public String skill() {
        return "i18n-check";
    }

    @Override
    public Auditor byName() {
        return new Localisation(true);
    }

    @Override
    public SkillReading audit(Subject subject) throws IOException {
        Predicate<String> product = path -> !TestFiles.holds(path) && !path.matches(".*\\.stor(y|ies)\\..*");
        Map<String, String> tables =
                Handwritten.of(subject, product.and(path -> Catalogue.at(path).isPresent()));
        Map<String, String> manifests = Handwritten.of(subject, path -> path.matches("(.*/)?package\\.json"));
        Set<String> localised = Stream.concat(
                        tables.keySet().stream(),
                        manifests.keySet().stream()
                                .filter(path -> LIBRARY.matcher(manifests.getOrDefault(path, ""))
                                        .find()))
                .map(path -> packageOf(path, manifests))
                .collect(toSet());
        if (localised.isEmpty() && !insists) {
            return SkillReading.notApplicable(
                    skill(), "Nothing is localised. `--skill i18n-check` lists the hard-coded text all the same.");
        }
        List<Defect> defects = new ArrayList<>();
        Set<String> keys = compare(tables, defects);
        Map<String, String> sources = Handwritten.of(
                subject,
                product.and(path -> (HardCodedText.reads(path) || path.endsWith(".ts"))
                        && !tables.containsKey(path)
                        && (localised.isEmpty() || localised.contains(packageOf(path, manifests)))));
        sources.forEach((path, text) -> {
            (HardCodedText.reads(path) ? HardCodedText.in(path, text) : List.<Phrase>of())
                    .forEach(phrase -> defects.add(defect(
                            "hard-coded-text",
                            "hard-coded text" + (phrase.name().isEmpty() ? "" : " in " + phrase.name()) + ": \""
                                    + Words.line(phrase.text(), 80) + "\"",
                            path,
                            phrase.line(),
                            "Move it to the locale files, or mark its element translate=\"no\" if it is a name.")));
            if (!keys.isEmpty()) {
                defects.addAll(undefined(path, text, keys));
            }
        });
        return SkillReading.measured(
                skill(),
                "Read " + Words.count(sources.size(), "source file") + " and "
                        + Words.count(tables.size(), "locale file") + ".",
                defects);
    }

    private static String packageOf(String path, Map<String, String> manifests) {
        String folder = Project.folderOf(path);
        return folder.isEmpty() || manifests.containsKey(folder + "/package.json")
                ? folder
                : packageOf(folder, manifests);
    }

    /** Holds each translation to its original. Returns every way to name an original's key; none if any could not be read. */
    private Set<String> compare(Map<String, String> tables, List<Defect> defects) throws IOException {
        Map<String, Map<Catalogue, Map<String, Catalogue.Message>>> families = new TreeMap<>();
        boolean whole = true;
        for (Map.Entry<String, String> file : tables.entrySet()) {
            Catalogue catalogue = Catalogue.at(file.getKey()).orElseThrow();
            try {
                Optional<Map<String, Catalogue.Message>> read = catalogue.read(file.getValue());
                read.ifPresent(messages -> families.computeIfAbsent(catalogue.family(), family -> new LinkedHashMap<>())
                        .put(catalogue, messages));
                whole &= read.isPresent();
            } catch (JsonProcessingException e) {
                whole = false;
                defects.add(defect(
                        "malformed-locale",
                        "it can't be read: " + Words.line(e.getOriginalMessage(), 160),
                        file.getKey(),
                        e.getLocation() == null ? 0 : e.getLocation().getLineNr(),
                        "Mend its syntax."));
            }
        }
        Set<String> keys = new HashSet<>();
        for (Map<Catalogue, Map<String, Catalogue.Message>> family : families.values()) {
            Catalogue original = Collections.max(
                    family.keySet(),
                    Comparator.comparing((Catalogue one) -> one.language().equals("en"))
                            .thenComparing(one -> one.locale().equals("en"))
                            .thenComparingInt(
                                    one -> requireNonNull(family.get(one)).size()));
            Map<String, Catalogue.Message> messages = requireNonNull(family.get(original));
            messages.keySet().forEach(key -> keys.addAll(spellings(key)));
            family.forEach((translation, translated) -> {
                // A regional file need hold only what differs from its language's.
                boolean regional = translation.locale().length() > 2
                        && (translation.language().equals(original.language())
                                || family.keySet().stream()
                                        .anyMatch(base -> base.locale().equals(translation.language())));
                defects.addAll(regional ? List.of() : missing(original, messages, translation, translated));
                defects.addAll(mismatched(original, messages, translation, translated));
            });
            if (whole && original.family().matches(".*\\*/.*")) {
                defects.addAll(absent(original, tables.keySet()));
            }
        }
        return whole ? keys : Set.of();
    }

    /** Where each locale is a folder, those that lack this file altogether. */
    private List<Defect> absent(Catalogue original, Set<String> paths) {
        String folders = original.family().substring(0, original.family().indexOf('*') + 1);
        return paths.stream()
                .flatMap(path -> Catalogue.at(path).stream())
                .filter(other -> other.family().startsWith(folders + "/")
                        && other.locale().length() == 2)
                .map(other -> original.family().replace("*", other.locale()))
                .distinct()
                .filter(path -> !paths.contains(path))
                .map(path -> defect(
                        "missing-key",
                        "every key is missing from " + path + ", which doesn't exist",
                        original.path(),
                        1,
                        "Translate this file."))
                .toList();
    }

    /** Code may leave out a namespace, and may ask for a whole group. */
    private static List<String> spellings(String key) {
        List<String> parts = List.of(key.split("\\.", 8));
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(from -> IntStream.rangeClosed(from + 1, parts.size())
                        .mapToObj(to -> String.join(".", parts.subList(from, to))))
                .toList();
    }

    private List<Defect> missing(
            Catalogue original,
            Map<String, Catalogue.Message> messages,
            Catalogue translation,
            Map<String, Catalogue.Message> translated) {
        List<String> keys = messages.entrySet().stream()
                .filter(message -> !message.getValue().blank()
                        && Optional.ofNullable(translated.get(message.getKey()))
                                .map(Catalogue.Message::blank)
                                .orElse(true))
                .map(Map.Entry::getKey)
                .toList();
        return (keys.size() > MOST_LISTED
                        ? List.of(keys.size() + " keys (" + Words.some(keys) + ")")
                        : keys.stream().map(key -> "the key " + key).toList())
                .stream()
                        .map(what -> defect(
                                "missing-key",
                                translation.locale() + " lacks " + what,
                                translation.path(),
                                1,
                                "Translate from " + original.path() + "."))
                        .toList();
    }

    private List<Defect> mismatched(
            Catalogue original,
            Map<String, Catalogue.Message> messages,
            Catalogue translation,
            Map<String, Catalogue.Message> translated) {
        List<Defect> defects = new ArrayList<>();
        translated.forEach((key, message) -> {
            Catalogue.Message source = messages.get(key);
            if (source != null && !source.blank() && !message.blank() && !message.fits(source)) {
                defects.add(defect(
                        "placeholder-mismatch",
                        key + " has " + listed(message) + " in " + translation.locale() + ", and " + listed(source)
                                + " in " + original.locale(),
                        translation.path(),
                        message.line(),
                        "Use the placeholders of " + original.path() + ":" + source.line() + ", untranslated."));
            }
        });
        return defects;
    }

    private static String listed(Catalogue.Message message) {
        return message.placeholders().isEmpty()
                ? "no placeholder"
                : "the placeholders " + String.join(" ", message.placeholders());
    }

    private List<Defect> undefined(String path, String text, Set<String> keys) {
        // A Vue component may bring its own messages.
        if (text.contains("<i18n>") || text.contains("<i18n ")) {
            return List.of();
        }
        String code = COMMENT.matcher(text).replaceAll(comment -> HardCodedText.blank(comment.group()));
        List<Defect> defects = new ArrayList<>();
        for (Matcher use = KEY.matcher(code); use.find(); ) {
            String key = requireNonNullElse(use.group(2), use.group(4));
            String bare = Catalogue.singular(key.replaceFirst("^[\\w-]+:(?=\\S)", ""));
            if (Stream.of(key, bare).noneMatch(keys::contains)) {
                defects.add(defect(
                        "missing-key",
                        "the key " + key + " is used, and the original locale lacks it",
                        path,
                        (int) code.substring(0, use.end()).lines().count(),
                        "Add it to the locale files, or mend its spelling."));
            }
        }
        return List.copyOf(defects);
    }

    private Defect defect(String rule, String message, String file, int line, String lead) {
        return new Defect(skill(), rule, message, Defect.Place.inFile(file, line), lead);
    }
}
