package dev.setpoint.sensor.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TestEditsTest {
    private static final String ADDS = "def test_adds():\n    assert add(1, 2) == 3\n";
    private static final String NEGATES = "def test_negates():\n    assert neg(1) == -1\n";

    @Test
    void anEditShowsOldBesideNewWhateverTheScript() {
        String head = "// 中文 😀 \0\nconst s = '𝒳é';\n";
        String before = "it('加法😀', () => expect(f('é')).toBe(1))";
        String after = before.replace("1", "2");
        assertThat(edits("a.test.js", head + before, "\n" + head + after))
                .containsExactly(new TestEdit(TestEdit.Kind.CHANGED, "a.test.js", 3, "加法😀", before, after));
    }

    @Test
    void aLongTestShowsOnlyWhereItDiffers() {
        String before = IntStream.range(0, 500)
                .mapToObj(" assert f(%d)\n"::formatted)
                .collect(Collectors.joining("", "def test_a():\n", ""));
        TestEdit edit = edits(
                        "test_a.py", before, before.replace("f(100)", "g(100)").replace(" assert f(400)\n", ""))
                .get(0);
        assertThat(edit.before())
                .startsWith("def test_a():\n...\n")
                .contains("f(100)", "f(400)")
                .hasLineCount(15);
        assertThat(edit.after()).contains("g(100)", "f(399)\n assert f(401)").doesNotContain("f(200)");
    }

    @Test
    void aCauseOutsideTheTestIsShown() {
        assertThat(edits("test_a.py", ADDS, "pytestmark = pytest.mark.skip\n" + ADDS))
                .singleElement()
                .satisfies(edit -> assertThat(edit.after()).startsWith("pytest.mark.skip"));
    }

    @Test
    void testsMayMoveBetweenFilesWithTheirHelpers() {
        String helper = "def neg(n):\n    return sub(0, n)\n";
        SourceChange source = new SourceChange("test_a.py", helper + ADDS + NEGATES, ADDS);
        assertThat(TestEdits.between(List.of(source, new SourceChange("test_b.py", null, helper + NEGATES))))
                .isEmpty();
        assertThat(TestEdits.between(
                        List.of(source, new SourceChange("test_b.py", null, helper.replace("0", "1") + NEGATES))))
                .isNotEmpty();
    }

    @Test
    void deletingAFileRemovesItsTests() {
        assertThat(edits("test_a.py", ADDS + NEGATES, null))
                .extracting(TestEdit::kind, TestEdit::test, TestEdit::after)
                .containsExactly(
                        tuple(TestEdit.Kind.REMOVED, "test_adds", ""),
                        tuple(TestEdit.Kind.REMOVED, "test_negates", ""));
    }

    @Test
    void aTwinDoesNotCoverForADeletedTest() {
        String suite = "describe('%s', () => { it('works', () => { expect(run()).toBe(1); }); });\n";
        assertThat(edits("a.test.js", suite.formatted("a") + suite.formatted("b"), suite.formatted("b")))
                .extracting(TestEdit::kind, TestEdit::line)
                .containsExactly(tuple(TestEdit.Kind.REMOVED, 1));
    }

    @Test
    void anObjectMayBeATable() {
        String table =
                "const cases = { a: 1 }; for (const key in cases) it(key, () => expect(f(key)).toBe(cases[key]));";
        assertThat(edits("a.test.js", table, table.replace("a: 1", "b: 2, a: 1")))
                .isEmpty();
        assertThat(edits("a.test.js", table, table.replace("a: 1", "a: 2"))).hasSize(1);
    }

    @Test
    void whatATestDefinesIsItsInput() {
        Map.of(
                        "test_a.py", "def test_a():\n  @command(7)\n  def go(): pass\n  assert run()\n",
                        "test_b.py", "def test_b():\n  class Fake:\n    size = 7\n  assert run(Fake)\n",
                        "a.test.js", "it('a', () => { expect(run({ size() { return 7; } })).toBe(1); });",
                        "b.test.js", "it('b', () => { class Fake { size = 7; } expect(run(Fake)).toBe(1); });",
                        "ATest.java",
                                "class A { @Test void a() { assertTrue(run(new B() { int size() { return 7; } })); } }")
                .forEach((path, text) -> assertThat(edits(path, text, text.replace('7', '8')))
                        .as(path)
                        .hasSize(1));
    }

    @Test
    void unskippingIsNoEdit() {
        assertThat(edits("test_a.py", "@pytest.mark.skip\n" + ADDS, ADDS)).isEmpty();
    }

    @Test
    void aHelperFileIsJudgedWithoutItsUsers() {
        String helper = "export function same(a, b) { assert.equal(a, b); }\n";
        assertThat(edits("test/same.js", helper, helper + "export const x = 1;"))
                .isEmpty();
        assertThat(edits("test/same.js", helper, "export function same(a, b) {}"))
                .extracting(TestEdit::kind, TestEdit::test)
                .containsExactly(tuple(TestEdit.Kind.SUPPORT, "same"));
    }

    @Test
    void unparsableTextIsAnEdit() {
        assertThat(edits("test_a.py", ADDS, ADDS + "def (:"))
                .extracting(TestEdit::test)
                .containsExactly("");
    }

    @Test
    void otherFilesAreComparedAsLines() {
        assertThat(edits("a_spec.rb", "a\nb\n", "  a\nnew\n\nb\n")).isEmpty();
        assertThat(edits("a.snap", "a\n", "a\nb\n")).isEmpty();
        assertThat(edits("a.json", "[1,2]", "[\n  1,\n  2\n]\n")).isEmpty();
        assertThat(edits("a.json", null, "[]")).isEmpty();
        assertThat(edits("a.snap", "a\nb\n", "a\nc\n"))
                .containsExactly(new TestEdit(TestEdit.Kind.CHANGED, "a.snap", 2, "", "b", "c"));
        assertThat(edits("a.csv", "1\n", "1\n2\n")).extracting(TestEdit::kind).containsExactly(TestEdit.Kind.SUPPORT);
    }

    @Test
    void hugeFilesAreComparedAsLines() {
        String huge = ADDS + "# padding\n".repeat(250_000);
        assertThat(edits("test_a.py", huge, huge.replace("3", "4")))
                .extracting(TestEdit::test)
                .containsExactly("");
    }

    @Test
    void deepNestingDoesNotOverflow() {
        String deep =
                "it('deep', () => { expect(" + "f([".repeat(10_000) + "1" + "])".repeat(10_000) + ").toBe(2); });";
        assertThat(edits("a.test.js", deep, deep.replace("1", "3"))).hasSize(1);
    }

    @Test
    @Timeout(60)
    void thousandsOfTestsAreNoTrouble() {
        String before = IntStream.range(0, 5_000)
                .mapToObj(
                        n -> "it('old', () => { expect(ready()).toBe(true); expect(f(%d)).toBe(1); });\n".formatted(n))
                .collect(Collectors.joining());
        String after = before.replace("'old', () => {", "'new', () => { expect(g()).toBe(0);")
                .replace("f(77)", "f(-1)");
        assertThat(edits("a.test.js", before, after)).extracting(TestEdit::line).containsExactly(78);
    }

    @Property(tries = 40, seed = "17")
    void layoutAndOrderNeverMatterAndEveryAssertionDoes(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<String>> tests = new ArrayList<>();
        for (int count = 1 + random.nextInt(5); count > 0; count--) {
            // Few distinct values, so that tests often have assertions in common.
            tests.add(random.ints(1 + random.nextInt(4), 0, 3)
                    .mapToObj("expect ( f ( 'x' , %d ) ) . toBe ( 1 ) ;"::formatted)
                    .collect(Collectors.toCollection(ArrayList::new)));
        }
        List<Integer> order = IntStream.range(0, tests.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        String before = render(tests, order);
        Collections.shuffle(order, random);
        assertThat(edits("a.test.js", before, reformat(render(tests, order), random)))
                .isEmpty();
        List<String> victim = tests.get(random.nextInt(tests.size()));
        victim.remove(random.nextInt(victim.size()));
        assertThat(edits("a.test.js", before, reformat(render(tests, order), random)))
                .isNotEmpty();
    }

    private static String render(List<List<String>> tests, List<Integer> order) {
        return order.stream()
                .map(n -> "it ( 't%d' , ()=> { %s } ) ;\n".formatted(n, String.join(" ", tests.get(n))))
                .collect(Collectors.joining());
    }

    private static String reformat(String source, Random random) {
        List<String> gaps = List.of("", "  ", "\n", "/* 注 */");
        return Pattern.compile(" ")
                .matcher(source.replace('\'', '"'))
                .replaceAll(gap -> gaps.get(random.nextInt(gaps.size())));
    }

    private static List<TestEdit> edits(String path, String before, String after) {
        return TestEdits.between(List.of(new SourceChange(path, before, after)));
    }
}
