package dev.setpoint.sensor.audit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.setpoint.sensor.syntax.Phrase;
import dev.setpoint.sensor.syntax.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One file of messages in one language.
 *
 * @param family its path with a star for the locale, which its translations share
 */
record Catalogue(String path, String family, String locale) {
    private static final Pattern PATH = Pattern.compile(
            "((?:.*/)?(?:_?locales?|i18n|l10n|langs?|languages|translations?|messages)/(?:.*?[/.])??)"
                    + "(([a-z]{2})(?:[-_](?:[A-Za-z]{2}|[A-Z][a-z]{3}|\\d{3})){0,2})((?:/.+)?\\.(?:json|ya?ml|m?[jt]s))");
    private static final Set<String> LANGUAGES = Set.of(Locale.getISOLanguages());
    private static final Pattern PLURAL = Pattern.compile("[_.](zero|one|two|few|many|other|plural)$");
    private static final Pattern ICU = Pattern.compile(",\\s*(plural|select|selectordinal)\\s*,");
    private static final Pattern ARGUMENT = Pattern.compile("\\{[-\\s]*([\\p{L}\\p{N}_.]+)\\s*[,}]");
    private static final Pattern PRINTF = Pattern.compile("(?<![\\d%])%(?:\\d\\$)?([sd])(?!\\p{L})");

    /** All the plural forms of one key. */
    record Message(int line, List<String> forms) {
        boolean blank() {
            return forms.stream().allMatch(String::isBlank);
        }

        /** A plural's number may be spelled out, and goes by several names. */
        boolean fits(Message original) {
            Set<String> own = placeholders();
            Set<String> wanted = original.placeholders();
            if (forms.size() > 1
                    || forms.getFirst().contains("|")
                    || original.forms.getFirst().contains("|")) {
                Predicate<String> number = name -> name.matches("\\{(count|[a-z0])}");
                own.removeIf(number);
                wanted.removeIf(number);
            }
            return own.equals(wanted);
        }

        Set<String> placeholders() {
            Set<String> names = new TreeSet<>();
            for (String form : forms) {
                PRINTF.matcher(form).results().forEach(found -> names.add("%" + found.group(1)));
                // In ICU's syntax braces hold an argument and a branch of plain text by turns.
                boolean nested = ICU.matcher(form).find();
                Matcher argument = ARGUMENT.matcher(form);
                int depth = 0;
                for (int at = 0; at < form.length(); at++) {
                    if (form.charAt(at) == '{'
                            && (depth++ % 2 == 0 || !nested)
                            && argument.region(at, form.length()).lookingAt()) {
                        names.add("{" + argument.group(1) + "}");
                    }
                    depth -= form.charAt(at) == '}' ? 1 : 0;
                }
            }
            return names;
        }
    }

    static Optional<Catalogue> at(String path) {
        Matcher parts = PATH.matcher(path);
        return parts.matches() && LANGUAGES.contains(parts.group(3))
                ? Optional.of(new Catalogue(path, parts.group(1) + "*" + parts.group(4), parts.group(2)))
                : Optional.empty();
    }

    static String singular(String key) {
        return PLURAL.matcher(key).replaceFirst("");
    }

    String language() {
        return locale.substring(0, 2);
    }

    /** By dotted key. Nothing if it is a script that is more than a table. Throws if it is malformed. */
    Optional<Map<String, Message>> read(String text) throws IOException {
        return (path.matches(".*\\.m?[jt]s") ? Phrases.inObject(path, text) : Optional.of(data(text))).map(phrases -> {
            Map<String, Message> messages = new LinkedHashMap<>();
            phrases.forEach(phrase -> messages.merge(
                    singular(phrase.name()),
                    new Message(phrase.line(), List.of(phrase.text())),
                    (one, more) -> new Message(
                            one.line(),
                            Stream.concat(one.forms().stream(), more.forms().stream())
                                    .toList())));
            return messages;
        });
    }

    private List<Phrase> data(String text) throws IOException {
        JsonFactory format = path.endsWith(".json")
                ? JsonFactory.builder()
                        .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                        .build()
                : new YAMLFactory();
        List<Phrase> phrases = new ArrayList<>();
        try (JsonParser parser = format.createParser(text.replace("\uFEFF", ""))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                String key = parser.getParsingContext()
                        .pathAsPointer()
                        .toString()
                        .replace('/', '.')
                        .replace("~1", "/");
                // A browser extension's file has notes for translators beside each message.
                boolean note = path.contains("_locales/") && !key.endsWith(".message");
                if (token.isScalarValue() && !note) {
                    phrases.add(new Phrase(
                            key.replaceFirst("^\\.(" + locale + "\\.)?", ""),
                            token == JsonToken.VALUE_NULL ? "" : parser.getText(),
                            parser.currentTokenLocation().getLineNr()));
                }
            }
        }
        return phrases;
    }
}
