package dev.setpoint.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Criterion.Basis;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Rules;
import dev.setpoint.plan.Subgoal;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecklistTest {
    static final String CLEAN = """
            - [x] Add the table
            - [ ] Search
              - [ ] Filter by name (check: `npm test`)
              - [ ] Sort results
            - [ ] Write docs
            """;

    static List<Subgoal> units(String text) {
        return PlanFile.read("plan.md", text).units();
    }

    static Subgoal only(String text) {
        assertThat(units(text)).hasSize(1);
        return units(text).get(0);
    }

    static List<String> checks(Subgoal unit) {
        return unit.criteria().stream()
                .map(Criterion::check)
                .filter(check -> !check.isEmpty())
                .toList();
    }

    /** Each unit as {@code parent/id<needs}. */
    static List<String> outline(String text) {
        return units(text).stream()
                .map(unit -> unit.parent() + "/" + unit.id()
                        + unit.needs().stream().map(need -> "<" + need).collect(joining()))
                .toList();
    }

    @Test
    void anItemIsCheckedOrElseJudged() {
        assertThat(outline(CLEAN))
                .containsExactly("/search", "search/filter-by-name", "search/sort-results", "/write-docs");
        assertThat(units(CLEAN))
                .extracting(Subgoal::criteria)
                .containsExactly(
                        List.of(),
                        List.of(new Criterion("Filter by name", Basis.CHECK, "npm test")),
                        List.of(new Criterion("Sort results", Basis.REVIEW, "")),
                        List.of(new Criterion("Write docs", Basis.REVIEW, "")));
    }

    static Stream<String> typed() {
        return Stream.of(
                CLEAN.replace("- [", "* ["),
                CLEAN.replace("- [", "+ ["),
                CLEAN.replace("- [", "1. ["),
                CLEAN.replace("- [", "10) ["),
                CLEAN.replace("- [", "• ["),
                CLEAN.replace("- [", "-["),
                CLEAN.replace("- [", "["),
                CLEAN.replace("- [", "-   ["),
                CLEAN.replace("[ ]", "[]").replace("[x]", "[X]"),
                CLEAN.replace("[ ] ", "[  ]").replace("[x]", "[ x]"),
                CLEAN.replace("[ ]", "\\[ \\]").replace("[x]", "\\[x\\]"),
                CLEAN.replace("[ ]", "☐").replace("[x]", "✅"),
                CLEAN.replace("[x] Add the table", "[ ] ~~Add the table~~"),
                CLEAN.replace("- [ ] Write", "- Write"),
                CLEAN.replace("- [ ] Search", "- Search"),
                CLEAN.replace("- [ ] Write", " - [ ] Write").replace("  - [ ] Sort", "   - [ ] Sort"),
                CLEAN.replace("  -", "    -"),
                CLEAN.replace("  -", "        -"),
                CLEAN.replace("  -", "\t-"),
                CLEAN.replace("  - [ ] Sort", "\t- [ ] Sort").replace("  -", "    -"),
                CLEAN.indent(4),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "  \n\n"),
                CLEAN.replace(' ', '\u00A0'),
                CLEAN.strip(),
                CLEAN.replace("- [ ] Write docs", "\033[32m- [ ] Write docs\033[0m"),
                "\uFEFF" + CLEAN,
                CLEAN.replaceAll("(?m)^", "> "),
                CLEAN.replace("Search", "**Search**")
                        .replace("Write docs", "_Write docs_")
                        .replace("Sort", "*Sort*"),
                CLEAN + "- [ ]\n",
                CLEAN + "\n## Notes\n\n- keep it small\n- [the spec](spec.md)\n\nThanks!\n",
                CLEAN.replace("- [ ] Write", "## Later\n- [ ] Write"),
                CLEAN.replace("- [ ] Write", "Later\n-----\n- [ ] Write"),
                CLEAN.replace("- [ ] Write", "**Later:**\n- [ ] Write"),
                CLEAN.replace("- [ ] Write", "* * *\n- [ ] Write"),
                "# Plan\n\nWhat we agreed:\n" + CLEAN,
                "---\ntags:\n  - [ ] not this\n---\n" + CLEAN,
                "---\n" + CLEAN + "---\n",
                "```\n- [ ] not this\n```\n" + CLEAN + "\n~~~~md\n```\n- [ ] nor this\n~~~~\n",
                "<!--\n- [ ] not this\n-->\n" + CLEAN.replace("Search", "Search <!-- soon -->"),
                "* Search\n\t1. Filter by name\n\t\t- check: npm test\n\t2. Sort results\n* Write docs\n");
    }

    @ParameterizedTest
    @MethodSource("typed")
    void readsLikeACleanOne(String text) {
        assertThat(units(text)).isEqualTo(units(CLEAN));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " (check: `npm test`)",
                " (check: npm test)",
                " [check: npm test]",
                " — check: `npm test`",
                " - check: npm test",
                " -- Check: npm test",
                " check: npm test",
                " check: `npm test`",
                ", verify: `npm test`",
                "; verify: run `npm test`",
                " | check:`npm test`",
                " **Check:** `npm test`",
                " **check**: npm test",
                " _(check: `npm test`)_",
                " *check: npm test*",
                " `check: npm test`",
                " (check: \"npm test\")",
                " (check: “npm test”)",
                "（check：npm test）",
                " (check: `npm test` passes)",
                " (check:npm test)",
                " → check: npm test.",
                "\n  check: npm test",
                "\ncheck: npm test",
                "\n- check: `npm test`",
                "\n  - **Verify:** `npm test`",
                "\n\n    Check: ``npm test``.",
                "\n  - Check:\n    - `npm test`",
                "\n  Check:\n  ```sh\n  $ npm test\n  ```",
                "\n  Check:\n\n  ~~~\n  npm test\n  ~~~",
                " (check:\n  `npm test`)"
            })
    void anItemNamesItsCheck(String label) {
        Subgoal unit = only("- [ ] Add search" + label);

        assertThat(unit.goal()).isEqualTo("Add search");
        assertThat(unit.criteria()).containsExactly(new Criterion("Add search", Basis.CHECK, "npm test"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "go test ./...",
                "ruff check .",
                "./run_tests.sh",
                "scripts/test.sh",
                "CI=1 npm run check:types",
                "test -f a.txt",
                "[ -f a.txt ]",
                "node -e \"require('./a').f(1)\"",
                "test $(cat n) = 2",
                "grep -q 'id: 1)' a.yml && make",
                "pytest tests/test_*",
                "true",
                "mytool --strict",
                "just test",
                "npm test -- --grep x",
                "sh -c 'a; b' | grep ok",
                "pytest tests/a.py::test_b[1]"
            })
    void aCommandStaysAsItWasTyped(String command) {
        for (String form : List.of(" (check: %s)", " — check: %s", "\n  - check: `%s`")) {
            Subgoal unit = only("- [ ] Add search" + form.replace("%s", command));

            assertThat(checks(unit)).as(form).containsExactly(command);
            assertThat(unit.goal()).isEqualTo("Add search");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Add a health check: GET /health",
                "Add a health check: `GET /health`",
                "Add a null check: `x != null`",
                "Make `npm test` faster",
                "Add a health-check: curl should do",
                "Add search (verify: make sure that it works)",
                "Add search\n- Check: the page loads in Safari",
                "Add search\n- Verify: `GET /users` returns 200",
                "Add search\n- Verify: `curl localhost` prints a list",
                "Add search — check: manual",
                "Default to `verify: true`",
                "Add the type User (id: number, name: string)",
                "Look users up by id: fast",
                "The form needs: a name",
                "Store users\n- _id: ObjectId",
                "Log it\n- Writes: one line for each request",
                "Ignore **/*.js and src/**/a.js in __init__.py, a * b * c, snake_case_name",
                "Strip `<!--` and `**x**`",
                "[x](https://example.com) is down"
            })
    void proseStaysInTheGoal(String text) {
        Subgoal unit = only("- [ ] " + text.replace("\n", "\n  "));

        assertThat(unit.criteria()).containsExactly(new Criterion(text, Basis.REVIEW, ""));
        assertThat(unit.needs()).isEmpty();
        assertThat(unit.writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " (id: find, needs: db, api, writes: src/**, *.{js,ts}, check: `npm test`, `npm run lint`)",
                " (id: find; needs: 1 and 2; writes: src/** *.{js,ts}; check: npm test; check: npm run lint)",
                " [id: find] [depends on: Add the table, #2] [writes: `src/**`, `*.{js,ts}`] [checks: `npm test` and `npm run lint`]",
                " — check: npm test (id: find) — check: npm run lint | needs: db api | writes: src/**, *.{js,ts}",
                "\n   - **ID:** `find`\n   - Needs: `db`, `api`\n   - Writes:\n     - `src/**`\n     - *.{js,ts}\n   - Checks:\n     - npm test\n     - `npm run lint`",
                "\n   id: find\n   needs: db, api\n   needs: none\n   writes: src/**\n   writes: *.{js,ts}\n   check: npm test\n   check: npm run lint"
            })
    void otherLabelsNameTheIdTheNeedsAndTheWrites(String labels) {
        Subgoal unit = units("1. [ ] Add the table (id: db)\n2. [ ] API\n3. [ ] Add search" + labels)
                .get(2);

        assertThat(unit)
                .isEqualTo(Subgoal.of(
                        "find",
                        "Add search",
                        List.of("db", "api"),
                        List.of("src/**", "*.{js,ts}"),
                        List.of(
                                new Criterion("Add search", Basis.CHECK, "npm test"),
                                new Criterion("Add search", Basis.CHECK, "npm run lint"))));
    }

    @Test
    void detailsJoinTheGoal() {
        Subgoal unit = only("""
                - [ ] Add search. Check: `npm test`. It ignores
                  case and
                accents
                    - by name
                    - check: make lint

                  ```js
                  if (q) {
                    - [ ] find(q) // check: npm start
                  }
                  ```

                That is all.
                """);

        assertThat(unit.goal())
                .isEqualTo(
                        "Add search. It ignores\ncase and\naccents\n- by name\n```\nif (q) {\n  - [ ] find(q) // check: npm start\n}\n```");
        assertThat(checks(unit)).containsExactly("npm test", "make lint");
    }

    @Test
    void whereNoItemHasABoxASentenceAfterALabelIsStillWork() {
        assertThat(units("- Verify: old links work\n- Add search\n  - Verify: it is fast\n  Check:\n  - make test"))
                .extracting(unit -> unit.goal() + checks(unit))
                .containsExactly("Verify: old links work[]", "Add search\n- Verify: it is fast[make test]");
    }

    @Test
    void everyLineOfAFencedCheckMustPass() {
        assertThat(checks(only("- [ ] Build\n  check:\n  ```\n  make\n  make test\n  ```")))
                .containsExactly("set -e\nmake\nmake test");
    }

    @Test
    void groupsFollowTheirChildren() {
        String text = """
                - [x] Old
                  - [ ] Forgotten
                - [ ] Finished
                  - [x] One
                - [ ] Unproven (check: `make a`)
                  - [x] Two
                - [ ] Open (needs: forgotten, finished, unproven)
                  - [x] Three
                  - [ ] Four
                    - [ ] Five
                  - [ ] Six
                  - check: make b
                """;

        assertThat(outline(text))
                .containsExactly(
                        "/unproven",
                        "/open<unproven",
                        "open/four",
                        "four/five",
                        "open/six",
                        "open/check-open<four<six");
        assertThat(units(text))
                .extracting(unit -> String.join("", checks(unit)))
                .containsExactly("make a", "", "", "", "", "make b");
    }

    @Test
    void idsAreReadableAndUniqueAndSurviveTicking() {
        String text = """
                - [x] Fix it
                - [ ] Fix it
                - [ ] Other (id: fix-it-2)
                - [ ] Add `GET /users` to the API for admins
                - [ ] 添加用户搜索，支持分页
                - [ ] Größe ändern
                - [ ] 🎉
                """ + "- [ ] " + "𠀀".repeat(100);

        assertThat(units(text))
                .extracting(Subgoal::id)
                .containsExactly(
                        "fix-it-3",
                        "fix-it-2",
                        "add-get-users-api",
                        "添加用户搜索-支持分页",
                        "größe-ändern",
                        "unit",
                        "𠀀".repeat(16));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            - [ ] A (id: a)\\n- [ ] B (id: a)                | 3 | 2 units have the id "a"
            - [x] A (id: a)\\n- [ ] B (id: a)                | 3 | 2 units have the id "a"
            - [ ] Search\\n- [ ] B (needs: serach)           | 3 | Did you mean "search"?
            - [ ] A (needs: b)\\n- [ ] B (needs: a)          | 2 | cycle
            1. A\\n1. B\\n2. C (needs: 1)                     | 4 | several items have
            - [ ] A (id: a/b)                               | 2 | invalid id
            - [ ] A (writes: ../x)                          | 2 | inside the repository
            - [ ] (check: `npm test`)                       | 2 | no goal
            - [ ] A\\n- [-] B                                | 3 | neither open nor ticked
            - [ ] A (check: grep “a b” c)                   | 2 | curly quotes
            - [ ] A\\n```\\n- [ ] B                           | 3 | Close it with ```
            - [ ] A <!-- soon\\n- [ ] B                      | 2 | Close it with -->
            - [ ] A\\n- [ ] Caf\uFFFD                        | 3 | Save it as UTF-8
            - [x] A\\n  - [ ] B                              | 2 | nothing is left to do
            Just words.                                     | 1 | has no item
            -\\0 \\0                                          | 2 | UTF-16
            """)
    void aFaultNamesItsLineAndItsFix(String text, int line, String message) {
        assertThatThrownBy(
                        () -> units("# Plan\r\n" + text.replace("\\n", "\r\n").replace("\\0", "\0")))
                .isInstanceOfSatisfying(
                        Halt.class, halt -> assertThat(halt.stop().reason()).isEqualTo(Reason.SETTINGS))
                .hasMessageStartingWith("plan.md:" + line + ": ")
                .hasMessageContaining(message);
    }

    @Property(seed = "1", tries = 2000)
    void anyTextIsAValidPlanOrAFaultWithALine(@ForAll Random random) {
        List<String> pieces = List.of(
                "\n- [ ] ",
                "\n  - [ ] ",
                "\n- [x] ",
                "\n    - ",
                "\n",
                "\n1. ",
                " ",
                "a",
                "b",
                "(",
                ")",
                "`",
                "**",
                "_",
                ",",
                "check: ",
                "id: ",
                "needs: ",
                "writes: ",
                "npm test",
                "\n```",
                "<!--",
                "-->",
                "$1",
                "\\",
                "\"",
                "{",
                "\u2028",
                "none");
        String text = random.ints(random.nextInt(20), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
        try {
            Plan plan = PlanFile.read("plan.md", text);

            assertThat(Rules.structure(plan)).as(text).isEmpty();
            assertThat(plan.toString()).as(text).doesNotContain("\0");
        } catch (Halt halt) {
            assertThat(halt).hasMessageMatching("(?s)plan\\.md:\\d+: .*");
        }
    }
}
