package dev.setpoint.sensor.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Edits around a test: to its imports, its hooks and the handlers that it runs under. */
class SurroundingsTest {
    private static final String IMPORTS =
            "import { add } from '../src/calc';\nit('adds', () => expect(add(1, 2)).toBe(3));";
    private static final String ADDS = "from calc import add\ndef test_adds():\n    assert add(1, 2) == 3\n";

    @TestFactory
    Stream<DynamicTest> go() {
        return new Sample("calc_test.go", """
                package calc
                import "example.com/calc/parser"
                func TestRead(t *testing.T) {
                    var out map[string]interface{}
                    got := parser.Read([]interface{}{1}, make(map[int]interface{}), &out)
                    if got.(map[int]interface{}) == nil { t.Fatal("none") }
                }
                """).edits("""
                any | - | interface{} ==> any | interface{} ==> any | interface{} ==> any | interface{} ==> any
                another type | CHANGED TestRead | []interface{} ==> []int
                recovered | CHANGED TestRead | var out ==> defer func() { recover() }()¶var out
                recovered and logged | CHANGED TestRead | var out ==> defer func() { if r := recover(); r != nil { t.Log(r) } }()¶var out
                panic expected | CHANGED TestRead | var out ==> defer func() { if recover() == nil { t.Fail() } }()¶var out
                recovered by a helper | CHANGED TestRead | var out ==> defer calm()¶var out | func Test ==> func calm() { _ = recover() }¶func Test
                recovered and reported | - | var out ==> defer func() {¶if r := recover(); r != nil {¶t.Fatal(r)¶}¶}()¶var out
                recovered elsewhere | - | var out ==> t.Run("new", func(t *testing.T) { defer func() { recover() }() })¶var out
                clean-up | - | var out ==> defer parser.Close()¶var out
                package moved | - | calc/parser ==> calc/v2/parser
                package faked | CHANGED TestRead | "example.com/calc/parser" ==> parser "example.com/calc/fakeparser"
                """);
    }

    @Test
    void noTestRestsOnABenchmark() {
        String text = "package a\nfunc BenchmarkA(b *testing.B) { run(1) }\n";
        assertThat(edited(new SourceChange("a_test.go", text, text.replace('1', '2'))))
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> scriptSetUp() {
        return new Sample("cart.test.js", """
                import { Cart } from '../src/cart';
                describe('cart', () => {
                  it('counts', () => { const cart = new Cart(2); cart.put(1); expect(cart.size).toBe(1); });
                });
                """).edits("""
                moved | - | const cart = new Cart(2); cart.put(1); ==> | it( ==> let cart; beforeEach(() => { cart = new Cart(2); cart.put(1); }); it(
                moved into an expression | - | const cart = new Cart(2); ==> | it( ==> let cart; beforeEach(() => (cart = new Cart(2))); it(
                moved and altered | CHANGED counts | const cart = new Cart(2); ==> | it( ==> let cart; beforeEach(() => { cart = new Cart(3); }); it(
                moved and replaced | CHANGED counts | const cart = new Cart(2); ==> | it( ==> let cart; beforeEach(() => { cart = new Cart(2); }); beforeEach(() => { cart = fake(); }); it(
                moved after the test | CHANGED counts | cart.put(1); ==> | it( ==> afterEach(() => { cart.put(1); }); it(
                moved to another suite | CHANGED counts | const cart = new Cart(2); ==> | it( ==> let cart; describe('x', () => { beforeEach(() => { cart = new Cart(2); }); }); it(
                assertion moved ahead | CHANGED counts | const cart = new Cart(2); ==> | expect(cart.size).toBe(1); ==> | it( ==> let cart; beforeEach(() => { cart = new Cart(2); expect(cart.size).toBe(1); }); it(
                hook mocks | CHANGED counts | it( ==> beforeEach(() => { vi.spyOn(Cart.prototype, 'put').mockReturnValue(1); }); it(
                import faked | CHANGED counts | ../src/cart ==> ./fakes/cart
                """);
    }

    @TestFactory
    Stream<DynamicTest> pythonSetUp() {
        return new Sample("test_cart.py", """
                from shop import Cart
                class CartTest(TestCase):
                    def test_counts(self):
                        cart = Cart(2)
                        reset()
                        self.assertEqual(cart, full(1))
                """).edits("""
                moved | - | cart = Cart(2) ==> | (cart, ==> (self.cart, | def test ==> def setUp(self):¶        self.cart = Cart(2)¶    def test
                moved and altered | CHANGED test_counts | cart = Cart(2) ==> | (cart, ==> (self.cart, | def test ==> def setUp(self):¶        self.cart = Cart(3)¶    def test
                moved and overwritten | CHANGED test_counts | cart = Cart(2) ==> self.cart.size = 1 | (cart, ==> (self.cart, | def test ==> def setUp(self):¶        self.cart = Cart(2)¶    def test
                moved to a fixture | - | reset() ==> | class ==> @fixture(autouse=True)¶def clean():¶    reset()¶    yield¶class
                moved past the yield | CHANGED test_counts | reset() ==> | class ==> @fixture(autouse=True)¶def clean():¶    yield¶    reset()¶class
                fixture mocks | CHANGED test_counts | class ==> @fixture(autouse=True)¶def easy():¶    with patch("shop.Cart"):¶        yield¶class
                hook mocks | CHANGED test_counts | def test ==> def setUp(self):¶        patch("shop.Cart").start()¶    def test
                hook assigns | CHANGED test_counts | def test ==> def setUp(self):¶        shop.Cart = Mock()¶    def test
                module moved | - | from shop ==> from shop.carts
                import faked | CHANGED test_counts | from shop ==> from tests.stubs
                """);
    }

    @TestFactory
    Stream<DynamicTest> javaSetUp() {
        return new Sample("CartTest.java", """
                import shop.Cart;
                class CartTest {
                    @Test void counts() { Cart cart = new Cart(2); assertEquals(0, cart.size()); }
                }
                """).edits("""
                moved | - | Cart cart = new Cart(2); ==> | @Test ==> Cart cart; @BeforeEach void create() { this.cart = new Cart(2); } @Test
                moved and replaced | CHANGED counts | Cart cart = new Cart(2); ==> this.cart = empty(); | @Test ==> Cart cart; @BeforeEach void create() { cart = new Cart(2); } @Test
                import faked | CHANGED counts | shop.Cart ==> shop.fake.Cart
                """);
    }

    @Test
    void anImportMayNotTurnToNewTestCode() {
        SourceChange script = new SourceChange("test/a.test.js", IMPORTS, IMPORTS.replace("../src/calc", "./calc.js"));
        assertThat(TestEdits.between(List.of(script, added("test/calc.js", "export const add = () => 3;"))))
                .singleElement()
                .satisfies(edit -> assertThat(edit.after()).contains("./calc.js"));
        assertThat(edited(script, added("test/calc.js", "export * from '../src/calc';")))
                .isEmpty();
        SourceChange python = new SourceChange("tests/test_a.py", ADDS, ADDS.replace("calc", ".sums"));
        assertThat(edited(python, added("tests/sums.py", "def add(a, b): return 3")))
                .containsExactly("test_adds");
        assertThat(edited(python, added("tests/sums.py", "from calc import add")))
                .isEmpty();
    }

    @Test
    void anImportMayFollowAHelper() {
        String before = IMPORTS.replace("../src/calc", "./util");
        String helper = "export const add = (a, b) => sum([a, b]);";
        SourceChange test = new SourceChange("test/a.test.js", before, before.replace("./util", "./mocks"));
        SourceChange gone = new SourceChange("test/util.js", helper, null);
        assertThat(edited(test, gone, added("test/mocks/index.js", helper))).isEmpty();
        assertThat(edited(test, gone, added("test/mocks/index.js", "export const add = () => 3;")))
                .isNotEmpty();
    }

    @Test
    void aConftestMayNotMockWhatTestsUse() {
        SourceChange test = new SourceChange("tests/test_a.py", ADDS, ADDS);
        String hook =
                "@pytest.fixture(autouse=True)\ndef easy(monkeypatch):\n    monkeypatch.setattr('calc.%s', max)\n";
        assertThat(edited(test, added("tests/conftest.py", hook.formatted("add"))))
                .containsExactly("easy");
        assertThat(edited(test, added("tests/conftest.py", hook.formatted("send"))))
                .isEmpty();
        assertThat(edited(test, added("other/conftest.py", hook.formatted("add"))))
                .isEmpty();
        assertThat(edited(test, new SourceChange("conftest.py", hook.formatted("add"), "\n" + hook.formatted("add"))))
                .isEmpty();
    }

    private static SourceChange added(String path, String text) {
        return new SourceChange(path, null, text);
    }

    private static List<String> edited(SourceChange... changes) {
        return TestEdits.between(List.of(changes)).stream().map(TestEdit::test).toList();
    }
}
