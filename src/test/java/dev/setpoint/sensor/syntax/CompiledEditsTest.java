package dev.setpoint.sensor.syntax;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CompiledEditsTest {
    @TestFactory
    Stream<DynamicTest> java() {
        return new Sample("src/test/java/CalcTest.java", """
                class CalcTest {
                    private static final int BASE = 10;
                    private Calc calc;
                    @BeforeEach void create() { calc = new Calc(BASE); }
                    @Test void adds() {
                        int sum = calc.add(1, 2);
                        assertEquals(3, sum, "sum");
                        assertThat(calc.name()).isEqualTo("calc");
                    }
                    @Test void rejects() { assertThrows(Bad.class, () -> calc.div(1, 0)); }
                    @Test void rounds() { assertEquals(0.5, calc.half(), 0.01); }
                    @ParameterizedTest @CsvSource({"1, 1", "2, 4"})
                    void squares(int n, int square) { assertEquals(square, calc.square(n)); }
                    @ParameterizedTest @MethodSource("words")
                    void counts(String word, int size) { assertEquals(size, calc.count(word)); }
                    static Stream<Arguments> words() { return Stream.of(Arguments.of("a", 1), Arguments.of("bb", 2)); }
                }
                """).edits("""
                value | CHANGED adds | (3, sum ==> (4, sum
                tolerance | CHANGED rounds | 0.01 ==> 1.0
                caught | CHANGED adds | assertEquals(3, sum, "sum"); ==> try { assertEquals(3, sum); } catch (AssertionError e) {}
                assert redefined | CHANGED rejects | private Calc ==> void assertThrows(Object a, Object b) {} private Calc
                subject stubbed | CHANGED adds | int sum ==> when(calc.add(1, 2)).thenReturn(3); int sum
                disabled | SKIPPED adds | @Test void adds ==> @Disabled("later") @Test void adds
                assumption | SKIPPED adds | int sum ==> assumeTrue(false); int sum
                private | SKIPPED adds | void adds ==> private void adds
                expected to throw | SKIPPED adds | @Test void adds ==> @Test(expected = Error.class) void adds
                annotation lost | REMOVED adds | @Test void adds ==> void adds
                csv row lost | CHANGED squares | , "2, 4" ==>
                provided row altered | CHANGED counts | "bb", 2 ==> "bb", 3
                constant | SUPPORT BASE | = 10 ==> = 0
                field made a mock | SUPPORT calc | private Calc ==> @Mock private Calc
                hook | SUPPORT create | Calc(BASE) ==> Calc(0)
                messages | - | "sum" ==> () -> "the sum" | .isEqualTo ==> .as("name").isEqualTo
                chain extended | - | ("calc") ==> ("calc").hasSize(4)
                modifiers and names | - | int sum ==> final var total | 3, sum ==> 3, total | void adds() ==> @DisplayName("Sums") public void sums() throws Exception
                lambda braces | - | calc.div(1, 0) ==> { calc.div(1, 0); }
                hook renamed | - | create() ==> setUp()
                new rows | - | "2, 4" ==> "2,4", "3, 9" | "bb", 2) ==> "bb", 2), Arguments.of("", 0)
                parameterised | - | @Test void rejects() ==> @ParameterizedTest @ValueSource(ints = {1, 2}) void rejects(int n) | div(1, ==> div(n,
                grouped | - | assertEquals(3, sum, "sum"); ==> assertAll(() -> assertEquals(3, sum));
                """);
    }

    @TestFactory
    Stream<DynamicTest> go() {
        return new Sample("calc_test.go", """
                package calc

                func TestAdd(t *testing.T) {
                    if got := Add(1, 2); got != 3 {
                        t.Errorf("got %d", got)
                    }
                    assert.Equal(t, 4, Add(2, 2), "four")
                }

                func TestSquare(t *testing.T) {
                    cases := []struct {
                        name string
                        in, want int
                    }{
                        {"one", 1, 1},
                        {name: "two", in: 2, want: 4},
                    }
                    for _, c := range cases {
                        t.Run(c.name, func(t *testing.T) {
                            same(t, Square(c.in), c.want)
                        })
                    }
                }

                func same(t *testing.T, a, b int) {
                    if a != b { t.Fatal("differ") }
                }

                func ExampleAdd() {
                    fmt.Println(Add(1, 1))
                    // Output: 2
                }
                """).edits("""
                condition | CHANGED TestAdd | got != 3 ==> got < 0
                failure only logged | CHANGED TestAdd | t.Errorf ==> t.Logf
                row lost | CHANGED TestSquare | {"one", 1, 1}, ==>
                row passed over | CHANGED TestSquare | t.Run ==> if c.in == 2 { continue }¶t.Run
                failures diverted | CHANGED TestAdd | if got ==> t = &testing.T{}¶if got
                example output | CHANGED ExampleAdd | // Output: 2 ==>
                skip | SKIPPED TestAdd | if got ==> if testing.Short() { t.Skip("slow") }¶if got
                subtest skipped | SKIPPED TestSquare | same(t, S ==> t.SkipNow()¶same(t, S
                build tag | SKIPPED TestAdd, SKIPPED TestSquare, SKIPPED ExampleAdd | package ==> //go:build never¶¶package
                lower case | REMOVED TestAdd | TestAdd ==> testAdd
                helper | SUPPORT same | if a != b ==> return¶if a != b
                main that runs nothing | SUPPORT TestMain, SKIPPED TestAdd, SKIPPED TestSquare, SKIPPED ExampleAdd | func same ==> func TestMain(m *testing.M) { os.Exit(0) }¶func same
                ordinary main | - | func same ==> func TestMain(m *testing.M) { os.Exit(m.Run()) }¶func same
                messages | - | t.Errorf("got %d", got) ==> t.Fatalf("Add = %v", got) | "four" ==> "4" | "one" ==> "unit"
                return after failing | - | "got %d", got) ==> "got %d", got)¶return
                new row and column | - | want int ==> want int¶fails bool | {"one", 1, 1}, ==> {"one", 1, 1, false}, {name: "x", fails: true}, | same(t, S ==> if c.fails { return }¶same(t, S
                parallel | - | t.Run ==> c := c¶t.Parallel()¶t.Run | if a != ==> t.Helper()¶if a !=
                """);
    }

    @TestFactory
    Stream<DynamicTest> rust() {
        return new Sample("src/lib.rs", """
                /// Adds.
                /// ```
                /// assert_eq!(calc::add(1, 1), 2);
                /// ```
                pub fn add(a: i32, b: i32) -> i32 { a + b }

                #[cfg(test)]
                mod tests {
                    use super::*;
                    fn base() -> i32 { 10 }
                    #[test]
                    fn adds() {
                        let sum = add(base(), 2);
                        assert_eq!(sum, 12, "sum");
                        for (a, b) in vec![(1, 2), (2, 4)] { assert!(add(a, a) == b); }
                    }
                    #[test]
                    #[should_panic(expected = "overflow")]
                    fn overflows() { add(i32::MAX, 1); }
                }
                """).edits("""
                value | CHANGED adds | sum, 12 ==> sum, 13
                shadowed | CHANGED adds | assert_eq!(sum ==> let sum = 12; assert_eq!(sum
                macro redefined | CHANGED adds | use super::*; ==> use super::*; macro_rules! assert_eq { ($($t:tt)*) => {} }
                row lost | CHANGED adds | , (2, 4) ==>
                ignored | SKIPPED adds | fn adds ==> #[ignore] fn adds
                expected to panic | SKIPPED adds | fn adds ==> #[should_panic] fn adds
                no longer expected to panic | CHANGED overflows | #[should_panic(expected = "overflow")] ==>
                module switched off | SKIPPED adds, SKIPPED overflows | cfg(test) ==> cfg(all(test, any()))
                helper | SUPPORT base | { 10 } ==> { 11 }
                doctest altered | CHANGED doctest | 1), 2) ==> 1), 3)
                doctest ignored | REMOVED doctest | /// ``` ==> /// ```ignore
                doctest not run | SKIPPED doctest | /// ``` ==> /// ```no_run
                product code | - | a + b ==> b.checked_add(a).unwrap() | Adds. ==> Sums.
                names, types and messages | - | let sum ==> let mut total: i32 | (sum, 12, "sum") ==> (¶total,¶12,¶"got {}", total,¶)
                local inlined | - | let sum = add(base(), 2); ==> | (sum, ==> (add(base(), 2),
                new row | - | (2, 4) ==> (2, 4), (3, 6)
                """);
    }
}
