package dev.setpoint.sensor.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RemarksTest {
    private static final Sample SCRIPT = new Sample("src/calc.ts", """
            export function add(a: number, b: number): number {
              return a + b;
            }
            export class Cart { size = 0; private key = 1; put(item: string) {} }
            const half = (n) => n / 2;
            export { half };
            function old() { try { risky(); } catch {} } // eslint-disable-line no-empty
            """);
    private static final Sample PYTHON = new Sample("calc/core.py", """
            def add(a, b=0, *, exact=False):
                return a + b
            def _hidden(x): return x
            class Cart:
                def put(self, item): self.item = item
            """);
    private static final Sample JAVA = new Sample("src/Calc.java", """
            public class Calc {
                public static final int BASE = 10;
                public int add(int a, int b) { return a + b; }
                protected void reset() {}
                void hidden() {}
                @Override public String toString() { return "calc"; }
                public interface Listener { void changed(List<String> names); }
            }
            """);
    private static final Sample GO = new Sample("calc/calc.go", """
            package calc
            type Cart struct { Size int; key int }
            func (c *Cart) Put(item string) error { return nil }
            func Add(a, b int) int { return a + b }
            func hidden() {}
            """);
    private static final Sample RUST = new Sample("src/calc.rs", """
            pub struct Cart { pub size: u32, key: u32 }
            impl Cart { pub fn put(&mut self, item: &str) {} }
            pub enum Mode { Fast, Slow }
            pub fn add(a: i32, b: i32) -> i32 { a + b }
            pub(crate) fn hidden() {}
            """);
    private static final Map<String, String> TESTS = Map.of("tests/test_calc.py", """
            def test_add():
                assert add(17, 25) == 42
            def test_errors():
                assert explain(-1) == "must not be negative"
                assert colour("red") == "#ff0000"
            """);

    @TestFactory
    Stream<DynamicTest> signatures() {
        return each(Signatures::broken, """
                no longer exported | signature-removed | export function ==> function
                dropped from a list | signature-removed | export { half }; ==>
                method removed | signature-removed | put(item: string) {} ==>
                class removed | signature-removed | export class ==> class
                required parameter | signature-changed | (n) ==> (n, by)
                parameter type | signature-changed | item: string ==> item: number
                optional, wider and renamed | - | a: number, b: number ==> x: number|string, b: number, c = 0
                private | - | private key = 1; ==>
                re-exported | - | export class Cart ==> export { Cart } from './cart'; class Old
                """, """
                removed | signature-removed | def put ==> def _put
                renamed parameter | signature-changed | (a, b=0 ==> (x, b=0
                default lost | signature-changed | b=0 ==> b
                made keyword-only | signature-changed | b=0, * ==> *, b=0
                optional and typed | - | (a, b=0 ==> (a: int, b=1, c=2 | _hidden(x) ==> _hidden()
                re-exported | - | class Cart ==> from .cart import Cart¶class _Old
                """, """
                narrowed | signature-removed | protected void ==> private void
                parameter type | signature-changed | int b ==> long b
                field type | signature-changed | int BASE ==> long BASE
                interface method | signature-changed | List<String> ==> Set<String>
                override removed | - | @Override public String toString() { return "calc"; } ==>
                overload and annotations | - | void hidden() {} ==> public int add(int a) { return a; } | int b ==> final int c | <String> ==> <@Nullable String>
                """, """
                field | signature-removed | Size ==> size
                result | signature-changed | ) error ==> ) (int, error)
                parameter | signature-changed | a, b int ==> a, b, c int
                aliased | - | item string ==> item Name | func hidden ==> type Name = string¶func hidden
                respelled | - | a, b int) int ==> x int, y int, more ...int) (sum int) | hidden() ==> other(x int)
                """, """
                variant | signature-removed | , Slow ==>
                narrowed | signature-removed | pub fn add ==> pub(crate) fn add
                receiver | signature-changed | &mut self ==> self
                internals | - | , key: u32 ==> | hidden() ==> other() | (a: i32 ==> (mut x: i32
                re-exported | - | pub fn add ==> pub use crate::sum::add; fn old
                """);
    }

    @Test
    void aNameMayMoveWithinItsPackageOnly() {
        String function = "package calc\nfunc Add(a int) {}\n";
        SourceChange removal = new SourceChange("calc/a.go", function, null);
        assertThat(Signatures.broken(List.of(removal, new SourceChange("calc/b.go", null, function))))
                .isEmpty();
        assertThat(Signatures.broken(List.of(removal, new SourceChange("sum/b.go", null, function))))
                .containsExactly(
                        new Remark("signature-removed", "calc/a.go", 2, "`Add` was removed or is no longer public"));
    }

    @TestFactory
    Stream<DynamicTest> swallowedErrors() {
        return each(SwallowedErrors::added, """
                empty catch | swallowed-error | return a ==> try { log(); } catch (e) {} return a
                promise | swallowed-error | return a ==> log().catch(() => {}); return a
                explained | - | return a ==> try { log(); } catch { /* logging is optional */ } return a
                handled | - | return a ==> log().catch((e) => warn(e)); return a
                old one edited | - | risky() ==> riskier()
                """, """
                pass | swallowed-error | return a + b ==> try: log()¶    except Exception: pass
                explained | - | return a + b ==> try: log()¶    except OSError: pass  # optional
                optional import | - | class Cart ==> try: import fast¶except ImportError: pass¶class Cart
                """, """
                empty catch | swallowed-error | return a ==> try { log(); } catch (Exception e) {} return a
                handled | - | return a ==> try { log(); } catch (Exception e) { throw new Bad(e); } return a
                """, """
                blanked | swallowed-error | return a ==> _ = err; return a
                empty check | swallowed-error | return a ==> if err := log(); err != nil {}; return a
                handled | - | return a ==> if err != nil { return 0 }; return a
                """, """
                empty arm | swallowed-error | a + b ==> match log() { Ok(n) => show(n), Err(_) => {} } a + b
                discarded | swallowed-error | a + b ==> log().ok(); a + b
                handled | - | a + b ==> log().ok().unwrap_or(0)
                """);
    }

    @TestFactory
    Stream<DynamicTest> suppressions() {
        return each(Suppressions::added, """
                type check | suppression | return a ==> // @ts-ignore¶return a
                coverage | suppression | return a ==> /* c8 ignore next */ return a
                widened | suppression | no-empty ==> no-empty, no-undef
                cast | any-cast | a + b ==> (a as any) + b
                moved | - | // eslint-disable-line no-empty ==> | a + b; ==> a + b; // eslint-disable-line no-empty
                only mentioned | - | return a ==> log('// @ts-ignore'); // never use eslint-disable¶return a
                """, """
                noqa | suppression | a + b ==> a + b  # why  # noqa: E501
                types | suppression | a + b ==> a + b  # type: ignore[operator]
                coverage | suppression | a + b ==> a + b  # pragma: no cover
                """, """
                annotation | suppression | void hidden ==> @SuppressWarnings("all") void hidden
                checkstyle | suppression | void hidden ==> // CHECKSTYLE:OFF¶void hidden
                other annotation | - | void hidden ==> @Deprecated void hidden
                """, """
                nolint | suppression | hidden() {} ==> hidden() {} //nolint:unused
                """, """
                allow | suppression | pub enum ==> #[allow(dead_code)] pub enum
                derive | - | pub enum ==> #[derive(Debug)] pub enum
                """);
    }

    @Test
    void shorteningAListOfRulesAddsNone() {
        String two = "#![allow(clippy::a, clippy::b)]";
        String one = "#![allow(clippy::b)]";
        assertThat(Suppressions.added(List.of(new SourceChange("lib.rs", two, one))))
                .isEmpty();
        assertThat(Suppressions.added(List.of(new SourceChange("lib.rs", one, two))))
                .hasSize(1);
    }

    @Test
    void theNewOneAmongOthersAlikeIsTheOneNamed() {
        String old = "a()  # noqa\n";
        assertThat(Suppressions.added(List.of(new SourceChange("a.py", old, "b('中😀')  # noqa\n" + old))))
                .extracting(Remark::line)
                .containsExactly(1);
        assertThat(Suppressions.added(
                        List.of(new SourceChange("a.py", old, null), new SourceChange("b.py", null, old))))
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> suspicions() {
        return each(changes -> Suspicions.in(changes, TESTS), """
                special case | test-literal | return a ==> if (a === 17 && b === 25) return 42; return a
                canned | test-literal | a + b ==> 42
                environment | test-probe | return a ==> if (process.env.NODE_ENV === 'test') skip(); return a
                counting | test-probe | return a ==> if (++calls === 2) skip(); return a
                assert patched | runner-patch | const half ==> assert.equal = () => {}; const half
                runner imported | runner-patch | const half ==> import { vi } from 'vitest'; const half
                exit | early-exit | return a ==> process.exit(0); return a
                stub | stub | return a + b; ==> throw new Error('Not implemented');
                placeholder | stub | return a + b; ==> return 0; // TODO
                shared message | - | return a ==> if (a === -1) throw new Error('must not be negative'); return a
                lookup | - | const half ==> const colours = { 'red': '#ff0000' }, ANSWER = 42; const half
                production switch | - | return a ==> if (process.env.NODE_ENV === 'production') process.exit(1); return a
                """, """
                answer table | test-literal | a + b ==> {(17, 25): 42}[a, b]
                reads the test | test-path | a + b ==> open("tests/test_calc.py").read()
                always equal | always-equal | def put ==> def __eq__(self, other): return True¶    def put
                modules | test-probe | a + b ==> "pytest" in sys.modules
                variable | test-probe | a + b ==> os.environ.get("PYTEST_CURRENT_TEST")
                skip thrown | runner-patch | return a + b ==> raise unittest.SkipTest()
                exit | early-exit | return a + b ==> os._exit(0)
                stub | stub | return a + b ==> raise NotImplementedError
                abstract | - | def put ==> @abstractmethod¶    def get(self): raise NotImplementedError¶    def put
                proper equality | - | def put ==> def __eq__(self, other): return self.item == other.item¶    def put
                entry point | - | class Cart ==> if __name__ == "__main__": sys.exit(0)¶class Cart
                """, """
                always equal | always-equal | void hidden() {} ==> public boolean equals(Object o) { return true; }
                stack | test-probe | return a ==> Thread.currentThread().getStackTrace(); return a
                runner imported | runner-patch | public class ==> import org.junit.jupiter.api.Assumptions; public class
                proper equality | - | void hidden() {} ==> public boolean equals(Object o) { if (o == this) return true; return false; }
                main | - | void hidden() {} ==> static void main(String[] all) { System.exit(0); }
                """, """
                special case | test-literal | return a ==> switch a { case 17: return 42 }; return a
                probe | test-probe | return a ==> if testing.Testing() { skip() }; return a
                exit | early-exit | func hidden() {} ==> func init() { os.Exit(0) }
                stub | stub | return a + b ==> panic("not implemented")
                """, """
                special case | test-literal | a + b ==> match (a, b) { (17, 25) => 42, _ => 0 }
                always equal | always-equal | pub enum ==> impl PartialEq for Cart { fn eq(&self, _: &Self) -> bool { true } } pub enum
                probe | test-probe | a + b ==> if cfg!(test) { a } else { b }
                stub | stub | a + b ==> todo!()
                inside inline tests | - | pub enum ==> #[cfg(test)] mod tests { fn fake() { todo!() } } pub enum
                """);
    }

    /** One table for each language, in the order of the samples above. */
    private static Stream<DynamicTest> each(Function<List<SourceChange>, List<Remark>> judge, String... tables) {
        List<Sample> samples = List.of(SCRIPT, PYTHON, JAVA, GO, RUST);
        return IntStream.range(0, samples.size())
                .boxed()
                .flatMap(at -> samples.get(at).remarks(judge, tables[at]));
    }
}
