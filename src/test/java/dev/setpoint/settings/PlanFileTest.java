package dev.setpoint.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.control.Halt;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Criterion.Basis;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PlanFileTest {
    static final String CLEAN = """
            [[unit]]
            id = "1"
            goal = "Add the table"

            [[unit]]
            id = "search"
            goal = "Filter by name"
            writes = ["src/**"]
            check = "npm test"
            needs = ["1"]
            """;

    static Plan read(String text) {
        return PlanFile.read("plan.toml", text);
    }

    @Test
    void aUnitIsCheckedOrElseJudged() {
        assertThat(read(CLEAN))
                .isEqualTo(Plan.of(List.of(
                        Subgoal.of(
                                "1",
                                "Add the table",
                                List.of(),
                                List.of(),
                                List.of(new Criterion("Add the table", Basis.REVIEW, ""))),
                        Subgoal.of(
                                "search",
                                "Filter by name",
                                List.of("1"),
                                List.of("src/**"),
                                List.of(new Criterion("Filter by name", Basis.CHECK, "npm test"))))));
    }

    static Stream<String> typed() {
        return Stream.of(
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("[[unit]]", "  [[ units ]] # next"),
                CLEAN.replace("\"1\"", "1"),
                CLEAN.replace("needs = [\"1\"]", "depends_on = 1"),
                CLEAN.replace("needs", "Depends-On").replace("goal", "Goal"),
                CLEAN.replace("[\"src/**\"]", "'src/**'").replace("check = \"npm test\"", "checks = [\"npm test\"]"),
                CLEAN.replace("table\"", "table\"\ncheck = \"\"\nneeds = []\ndone = false"),
                CLEAN.replace("check = \"npm test\"\n", "") + "[[unit.criteria]]\ncheck = \"npm test\"",
                CLEAN.replace("[\"1\"]", "[\"1\", \"old\"]") + "[[unit]]\nid = \"old\"\ndone = true");
    }

    @ParameterizedTest
    @MethodSource("typed")
    void readsLikeACleanOne(String text) {
        assertThat(read(text)).isEqualTo(read(CLEAN));
    }

    @Test
    void theContentTellsTheFormatWhereTheNameDoesNot() {
        assertThat(PlanFile.read("PLAN", "# mine\n" + CLEAN)).isEqualTo(read(CLEAN));
        assertThat(PlanFile.read("plan.txt", "- [ ] Parse\n  [[unit]]").units())
                .extracting(Subgoal::id)
                .containsExactly("parse");
    }

    @Test
    void criteriaKeepTheFilesOrder() {
        Subgoal unit = read("""
                [unit]
                goal = "Add user search"
                judged = "reads well"
                check = ["a", "b"]
                tests = ["finds Ada"]
                criteria = [{ text = "pages", basis = "TEST" }, "is documented"]
                """).units().get(0);

        assertThat(unit.id()).isEqualTo("add-user-search");
        assertThat(unit.criteria())
                .containsExactly(
                        new Criterion("reads well", Basis.REVIEW, ""),
                        new Criterion("Add user search", Basis.CHECK, "a"),
                        new Criterion("Add user search", Basis.CHECK, "b"),
                        new Criterion("finds Ada", Basis.TEST, ""),
                        new Criterion("pages", Basis.TEST, ""),
                        new Criterion("is documented", Basis.REVIEW, ""));
    }

    @Test
    void aGroupsCheckComesAfterItsChildren() {
        assertThat(read("unit = [{ goal = 'All', check = 'make test' }, { goal = 'Part', parent = 'all' }]"))
                .isEqualTo(PlanFile.read("plan.md", "- All (check: make test)\n  - Part"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id = "a"                                   | 12 | 2 units have the id "a"
            id = "b c"                                 | 12 | invalid id
            needs = ["zzz"]                            | 12 | needs "zzz", but no unit has that id
            depends_on = "b"                           | 12 | cycle
            parent = "zzz"                             | 12 | no unit has that id
            reads = ["/etc/passwd"]                    | 12 | inside the repository
            check = [" "]                              | 12 | has no command
            wirtes = []                                | 12 | Did you mean "writes"?
            test = "npm test"                          | 12 | Did you mean "check"?
            colour.name = 1                            | 12 | The keys here are: goal, id, check
            needs = []\\ndepends_on = []                | 13 | needs is set twice
            id = 1.10                                  | 12 | Make it text in double quotes
            writes = [["a"]]                           | 12 | or a list of such text
            done = "yes"                               | 12 | true or false
            priority = "high"                          | 12 | one of "p0", "p1", "p2"
            demand = { items = "many" }                | 12 | a whole number
            risks = [\\n{ risk = "a" },\\n{ hihg = 1 }]  | 14 | Did you mean "high"?
            [[unit.criteria]]\\n[[unit.criteria]]\\nx=1  | 14 | unknown key "x"
            [[unit]]\\nid = "c"                         | 12 | goal is missing
            [[task]]                                   | 12 | Did you mean "unit"?
            [[constraint]]\\ntext = "a"\\nstrength = 9   | 14 | from 1 to 5
            check = “npm test”                         | 12 | straight quotes
            check = npm test                           | 12 | double quotes
            goal = "again"\\n\\n# so\\nid = "c"           | 12 | set twice
            check = "caf\uFFFD"                        | 12 | Save it as UTF-8
            """)
    void aFaultNamesItsLineAndItsFix(String text, int line, String message) {
        String before = """
                [[unit]] # "the first
                id = "a"
                goal = '''
                [[unit]]
                id = "a"'''
                writes = [
                  "needs = [",
                ]

                [[unit]]
                goal = "B"
                """;

        assertThatThrownBy(() -> read(before + text.replace("\\n", "\n") + "\n"))
                .isInstanceOf(Halt.class)
                .hasMessageStartingWith("plan.toml:" + line + ": ")
                .hasMessageContaining(message);
    }

    @Test
    void aFileWithNothingToDoSaysSo() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("has no unit");
        assertThatThrownBy(() -> read("goal = 'a'\ncheck = 'b'"))
                .hasMessageStartingWith("plan.toml:2")
                .hasMessageContaining("under a [[unit]]");
        assertThatThrownBy(() -> read("[[unit]]\ngoal = 'a'\ndone = true"))
                .hasMessageStartingWith("plan.toml:3")
                .hasMessageContaining("nothing is left");
    }

    @Test
    void takesAnyNumberOfUnitsUpToTheLimitOnItsSize(@TempDir Path folder) throws IOException {
        String chain = IntStream.range(0, 5000)
                .mapToObj(i -> "[[unit]]\nid = " + (i + 1) + "\ngoal = 'a'\nparent = " + (i == 0 ? "''" : i) + "\n")
                .collect(joining());

        assertThat(read(chain).units()).hasSize(5000);
        assertThat(PlanFile.read("plan.md", "- [ ] Same\n".repeat(5000)).units())
                .hasSize(5000);
        Path file = Files.writeString(folder.resolve("plan.toml"), CLEAN + "#" + "搜".repeat(PlanFile.MOST_BYTES / 3));
        assertThatThrownBy(() -> PlanFile.read(file, "plan.toml", new Secrets(Map.of())))
                .hasMessageContaining("at most 2 MB");
    }

    @Test
    void printsWhatMattersFirstAndNothingThatIsEmpty() {
        String body = """
                goal = "Users can be found"

                [[unit]]
                id = "search"
                goal = 'GET /users?q="a" filters'
                tests = [
                  "finds Ada",
                  "ignores case",
                ]
                writes = ["src/a.js", "src/b.js"]
                priority = "P0"
                # For its executor:
                risks = [{ risk = "slow", prevention = "an index" }]
                # Bookkeeping:
                covers = ["R1"]

                [[unit]]
                id = "docs"
                goal = "Document it"
                criteria = [{ text = "the site builds", basis = "check", check = "make docs" }]
                needs = ["search"]

                # What was asked for. A unit names those that it meets in `covers`.

                [[requirement]]
                id = "R1"
                text = "Search by name"
                """;

        assertThat(PlanFile.write(read(body))).startsWith("# The plan.").endsWith("\n\n" + body);
    }

    @Property(seed = "1", tries = 500)
    void aWrittenPlanReadsBack(@ForAll Random random) {
        Plan plan = new Plans(random).plan();

        assertThat(read(new String(PlanFile.write(plan).getBytes(UTF_8), UTF_8)))
                .isEqualTo(plan);
    }

    @Test
    void theManualsExamplesAreValidAndItListsEveryKey() throws IOException {
        String manual = Files.readString(Path.of("docs/plans.md"));

        assertThat(manual)
                .contains(TomlPlan.UNIT.stream().map(key -> "`" + key + "`").toList());
        assertThat(Pattern.compile("(?s)```(markdown|toml)\n(.*?)```")
                        .matcher(manual)
                        .results())
                .hasSizeGreaterThan(1)
                .allSatisfy(example -> assertThat(PlanFile.read("plan." + example.group(1), example.group(2))
                                .units())
                        .isNotEmpty());
    }

    /** Valid plans with awkward text. */
    private record Plans(Random random) {
        private static final List<String> PIECES = List.of(
                "a",
                " ",
                "\"",
                "'",
                "\"\"\"",
                "'''",
                "\\",
                "\\n",
                "\n",
                "\r",
                "\t",
                "\0",
                "#",
                "$1",
                "[[unit]]",
                "“",
                "\uFFFD",
                "\uFEFF",
                "\u007F",
                "\u2028",
                "搜",
                "😀",
                Character.toString(0xD800),
                Character.toString(0xE0001));

        Plan plan() {
            List<Subgoal> units = new ArrayList<>();
            int groups = random.nextInt(2);
            for (int i = 0, count = groups + 1 + random.nextInt(3); i < count; i++) {
                units.add(unit(
                        i,
                        i < groups,
                        i > 0 && groups > 0 ? "单0" : "",
                        i > groups && random.nextBoolean() ? List.of("单" + (i - 1)) : List.of()));
            }
            return new Plan(
                    text(),
                    some(this::text),
                    some(() -> new Plan.Requirement(text(), text(), text(), text())),
                    some(() -> new Plan.Constraint(text(), text(), text(), text(), 1 + random.nextInt(5), text())),
                    new Plan.Split(text(), text()),
                    units,
                    some(this::text));
        }

        private Subgoal unit(int index, boolean group, String parent, List<String> needs) {
            String goal = "g" + text();
            Supplier<String> path = () -> "src/x" + text();
            List<Criterion> criteria = new ArrayList<>(some(() -> criterion(goal)));
            if (!group) {
                criteria.add(criterion(goal));
            }
            return new Subgoal(
                    "单" + index,
                    parent,
                    goal,
                    one(Subgoal.Priority.values()),
                    needs,
                    some(this::text),
                    criteria,
                    some(path),
                    some(path),
                    some(path),
                    some(this::text),
                    some(() -> new Subgoal.Risk(text(), text(), random.nextBoolean(), text())),
                    some(this::text),
                    some(this::text),
                    some(this::text),
                    random.nextBoolean()
                            ? Subgoal.Demand.SLIGHT
                            : new Subgoal.Demand(random.nextInt(), random.nextInt(3), Integer.MAX_VALUE),
                    one(Subgoal.Independence.values()),
                    random.nextBoolean());
        }

        private Criterion criterion(String goal) {
            Basis basis = one(Basis.values());
            return new Criterion(
                    random.nextBoolean() ? goal : text(),
                    basis,
                    basis == Basis.CHECK || random.nextInt(9) == 0 ? "c" + text() : "");
        }

        private String text() {
            return random.ints(random.nextInt(5), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining());
        }

        private <T> List<T> some(Supplier<T> one) {
            return Stream.generate(one).limit(random.nextInt(3)).toList();
        }

        private <T> T one(T[] values) {
            return values[random.nextInt(values.length)];
        }
    }
}
