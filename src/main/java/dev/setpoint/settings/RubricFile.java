package dev.setpoint.settings;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Rubric;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a repository's rubrics, from a tree and never from a workspace. Whatever is wrong gets its line and its fix. */
public final class RubricFile {
    public static final String FOLDER = ".setpoint/rubrics/";

    private static final Pattern PATH = Pattern.compile(Pattern.quote(FOLDER) + "([^./][^/]*)(?i:\\.toml(\\.txt)?)");
    private static final List<String> ROLES = List.of(
            "code-reviewer",
            "security-reviewer",
            "architecture-reviewer",
            "plan-reviewer",
            "test-reviewer",
            "app-reviewer");
    private static final int USUAL_SCALE = 10;
    private static final int LARGEST_SCALE = 1000;
    private static final int LARGEST_FILE = 500_000;
    private static final int LARGEST_EXAMPLE = 60_000;
    private static final int LONGEST_NAME = 60;
    private static final int LONGEST_PROSE = 2000;
    private static final int MOST_DIMENSIONS = 20;

    /** The repository's other files. */
    interface Sources {
        /** Nothing unless {@code path} is a regular file. */
        Optional<String> text(String path) throws IOException;
    }

    private final Table top;
    private final double scale;

    private RubricFile(UserFile file) {
        if (file.text().length() > LARGEST_FILE) {
            throw file.fault(
                    UserFile.NO_LINE,
                    "a rubric has at most " + LARGEST_FILE + " characters. Move long examples to files of their own.");
        }
        this.top = new Table(
                file,
                file.toml("A line is name = value, with text in double quotes, as in roles = [\"code-reviewer\"]."),
                "",
                List.of("roles", "pass", "scale", "description", "dimension", "example"));
        this.scale = top.decimal("scale", USUAL_SCALE);
        if (scale < 1 || scale > LARGEST_SCALE) {
            throw top.fault("scale", "scale is the best score. Make it a number from 1 to " + LARGEST_SCALE + ".");
        }
    }

    /** By name. */
    public static List<Rubric> all(Store store, String tree) throws IOException {
        Map<String, Change.Entry> files = store.files(tree);
        Sources sources = path -> {
            Change.Entry entry = files.get(path);
            return entry == null || !entry.regular() ? Optional.empty() : Optional.of(store.text(entry));
        };
        return all(files.keySet(), sources);
    }

    static List<Rubric> all(Collection<String> paths, Sources sources) throws IOException {
        List<Rubric> rubrics = new ArrayList<>();
        for (String path :
                paths.stream().filter(one -> one.startsWith(FOLDER)).sorted().toList()) {
            Matcher name = PATH.matcher(path);
            if (name.matches()) {
                String text = sources.text(path)
                        .orElseThrow(() -> Reason.SETTINGS.halt(path + ": it is a link. Put the rubric itself here."));
                rubrics.add(new RubricFile(new UserFile(path, text)).read(name.group(1), rubrics, sources));
            }
        }
        return List.copyOf(rubrics);
    }

    /** One that stands alone, with no example in another file. */
    static Rubric of(String name, UserFile file) throws IOException {
        return new RubricFile(file).read(name, List.of(), path -> Optional.empty());
    }

    private Rubric read(String name, List<Rubric> earlier, Sources sources) throws IOException {
        List<String> roles = roles();
        if (!top.has("pass")) {
            throw top.fault(
                    "pass",
                    "pass is missing. Above the first [[heading]], add the least weighted score that passes, as in pass = "
                            + Rubric.spell(scale * 7 / 10) + ".");
        }
        List<Rubric.Dimension> dimensions = dimensions(earlier.stream()
                .filter(other -> !Collections.disjoint(other.roles(), roles))
                .toList());
        List<Rubric.Example> examples = new ArrayList<>();
        for (Table table : top.tables("example", List.of("text", "file", "name", "goal", "scores", "why"))) {
            examples.add(new Rubric.Example(
                    table.has("name")
                            ? name(table)
                            : table.has("file") ? table.text("file") : "example " + (examples.size() + 1),
                    prose(table, "goal"),
                    work(table, sources),
                    scores(table, dimensions),
                    prose(table, "why")));
        }
        return new Rubric(name, prose(top, "description"), roles, scale, mark(top), dimensions, List.copyOf(examples));
    }

    private List<String> roles() {
        List<String> roles = top.texts("roles").stream()
                .map(role -> role.strip().toLowerCase(Locale.ROOT).replaceAll("[ _]", "-"))
                .distinct()
                .toList();
        if (roles.isEmpty()) {
            throw top.fault(
                    "roles",
                    "it names no reviewer. Above the first [[heading]], add those that score by it, as in roles = [\"code-reviewer\"].");
        }
        for (String role : roles) {
            if (!ROLES.contains(role)) {
                throw top.fault(
                        "roles",
                        "there is no reviewer called \"" + Words.line(role, 80) + "\". "
                                + UserFile.suggestion(role, "reviewers", ROLES));
            }
        }
        return roles;
    }

    /** A reviewer gives its scores by the dimension's name alone, so the rubrics that it has {@code beside} this share none. */
    private List<Rubric.Dimension> dimensions(List<Rubric> beside) {
        List<Table> tables = top.tables("dimension", List.of("name", "description", "weight", "pass", "capped_by"));
        if (tables.isEmpty() || tables.size() > MOST_DIMENSIONS) {
            throw top.fault(
                    "dimension",
                    "it has " + Words.count(tables.size(), "dimension") + ". Give it 1 to " + MOST_DIMENSIONS
                            + ", each a line [[dimension]] with its name, description and weight below.");
        }
        Map<String, String> taken = new HashMap<>();
        beside.forEach(other -> other.dimensions()
                .forEach(dimension -> taken.put(
                        Rubric.key(dimension.name()),
                        "the rubric " + other.name() + ", which has the same reviewer,")));
        List<Rubric.Dimension> dimensions = new ArrayList<>();
        for (Table table : tables) {
            String name = name(table);
            String holder = taken.put(Rubric.key(name), "this rubric");
            if (holder != null) {
                throw table.fault("name", holder + " has a dimension \"" + name + "\" already. Rename one.");
            }
            if (table.text("description").isBlank()) {
                throw table.fault(
                        "description",
                        name + " has no description. Add description = \"...\", and say what earns a high score.");
            }
            dimensions.add(new Rubric.Dimension(
                    name,
                    prose(table, "description"),
                    weight(table),
                    table.has("pass") ? mark(table) : 0,
                    table.texts("capped_by")));
        }
        return List.copyOf(dimensions);
    }

    private static double weight(Table dimension) {
        double weight = dimension.decimal("weight", 0);
        if (weight <= 0 || weight > 1_000_000) {
            throw dimension.fault(
                    "weight", "each dimension needs a weight above 0 and up to a million, as in weight = 30.");
        }
        return weight;
    }

    /** A mark under 1 on a longer scale was meant as a fraction, and would pass nearly anything. */
    private double mark(Table table) {
        double mark = table.decimal("pass", 0);
        if (mark <= 0 || mark > scale || (mark < 1 && scale > 1)) {
            throw table.fault(
                    "pass",
                    "pass can't be " + Rubric.spell(mark) + " where scores go from 0 to " + Rubric.spell(scale)
                            + ". Make it a score such as " + Rubric.spell(scale * 7 / 10)
                            + ", or set scale to the best score.");
        }
        return mark;
    }

    private List<Double> scores(Table example, List<Rubric.Dimension> dimensions) {
        List<String> names = dimensions.stream().map(Rubric.Dimension::name).toList();
        Table table = example.table("scores", names);
        List<Double> scores = new ArrayList<>();
        for (String name : names) {
            double score = table.decimal(name, -1);
            if (score < 0 || score > scale) {
                throw table.fault(
                        name,
                        "the example needs a score from 0 to " + Rubric.spell(scale) + " for " + name
                                + ", as in scores = { " + Json.text(name) + " = " + Rubric.spell(scale / 2) + " }.");
            }
            scores.add(score);
        }
        return List.copyOf(scores);
    }

    private static String work(Table example, Sources sources) throws IOException {
        if (example.has("text") == example.has("file")) {
            throw example.fault(
                    "file", "give the example's work either as text = '''...''' or as file = \"path/from/the/root\".");
        }
        String key = example.has("file") ? "file" : "text";
        String path = example.text("file").replace('\\', '/').replaceFirst("^\\./", "");
        String work = example.has("text")
                ? example.text("text")
                : sources.text(path)
                        .orElseThrow(() -> example.fault(
                                key,
                                "the repository has no file " + Words.line(path, 200)
                                        + ". Give its path from the root; it can't be a link, or ignored by git."));
        // What is too large to be read at all comes as its hash.
        if (work.isBlank()
                || work.length() > LARGEST_EXAMPLE
                || work.indexOf('\0') >= 0
                || work.matches("\\(\\p{XDigit}{40,}\\)")) {
            throw example.fault(
                    key,
                    "an example is 1 to " + LARGEST_EXAMPLE + " characters of UTF-8 text. Give an excerpt that is.");
        }
        return work.replace("\r\n", "\n");
    }

    private static String name(Table table) {
        String name = table.required("name").strip();
        if (Rubric.key(name).isEmpty()
                || name.length() > LONGEST_NAME
                || name.lines().count() > 1) {
            throw table.fault("name", "a name is one line of 1 to " + LONGEST_NAME + " characters.");
        }
        return name;
    }

    private static String prose(Table table, String key) {
        String text = table.text(key).strip();
        if (text.length() > LONGEST_PROSE) {
            throw table.fault(key, key + " has more than " + LONGEST_PROSE + " characters. Shorten it.");
        }
        return text;
    }
}
