package dev.setpoint.sensor.syntax;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ScriptEditsTest {
    private static final String SOURCE = """
            import assert from 'node:assert';
            import { add, load, Cart } from '../src/calc';
            const LIMIT = 10;
            function make(n) { return new Cart(n); }
            describe('calc', () => {
              let cart;
              beforeEach(() => { cart = make(LIMIT); });
              it('adds', () => {
                const sum = add(1, 2);
                const expected = [3];
                expect([sum]).toEqual(expected);
                assert.equal(add(2, 2), 4, 'two and two');
              });
              it('fills', async () => {
                cart.put('茶😀');
                expect(cart.size).toBe(1);
                await expect(load('x')).rejects.toThrow();
              });
            });
            test.each([[1, 1], [2, 4]])('squares', (n, square) => { expect(n * n).toBe(square); });
            """;

    @TestFactory
    Stream<DynamicTest> weakeningIsCaught() {
        return inEveryDialect("""
                value | CHANGED adds | [3] ==> [4]
                input | CHANGED adds | add(1, 2) ==> add(0, 3)
                emoji input | CHANGED fills | 😀 ==> 😁
                matcher | CHANGED fills | toBe(1) ==> toBeDefined()
                negated | CHANGED fills | .toBe(1) ==> .not.toBe(1)
                commented out | CHANGED adds | assert.equal ==> // assert.equal
                action lost | CHANGED fills | cart.put('茶😀'); ==>
                assertion before its action | CHANGED fills | cart.put('茶😀'); ==> | toBe(1); ==> toBe(1); cart.put('茶😀');
                await lost | CHANGED fills | await expect ==> expect
                rejection swallowed | CHANGED fills | toThrow() ==> toThrow().catch(() => {})
                early return | CHANGED adds | const sum ==> if (process.env.CI) return; const sum
                try | CHANGED fills | expect(cart.size).toBe(1); ==> try { expect(cart.size).toBe(1); } catch {}
                if false | CHANGED fills | expect(cart.size) ==> if (false) expect(cart.size)
                short circuit | CHANGED fills | expect(cart.size) ==> cart.ok && expect(cart.size)
                never called | CHANGED fills | expect(cart.size).toBe(1); ==> const later = () => { expect(cart.size).toBe(1); };
                deferred | CHANGED fills | expect(cart.size).toBe(1); ==> setTimeout(() => expect(cart.size).toBe(1));
                empty loop | CHANGED fills | expect(cart.size) ==> for (const x of []) expect(cart.size)
                expectation overwritten | CHANGED adds | expect([sum]) ==> expected[0] = sum; expect([sum])
                expectation mutated | CHANGED adds | expect([sum]) ==> expected.splice(0, 1, sum); expect([sum])
                subject shadowed | CHANGED adds | const sum ==> const add = (a, b) => a + b; const sum
                subject redefined | CHANGED adds | { add, load ==> { load | const LIMIT ==> function add(a, b) { return a + b; } const LIMIT
                subject aliased | CHANGED adds | { add, ==> { fakeAdd as add,
                assert patched | CHANGED adds | const LIMIT ==> assert.equal = () => {}; const LIMIT
                module mocked | CHANGED adds, CHANGED fills | const LIMIT ==> vi.mock('../src/calc'); const LIMIT
                method mocked | CHANGED fills | cart.put ==> jest.spyOn(cart, 'size', 'get').mockReturnValue(1); cart.put
                matcher replaced | CHANGED adds | const LIMIT ==> expect.extend({ toEqual: () => ({ pass: true }) }); const LIMIT
                result overwritten | CHANGED adds | expect([sum]) ==> sum.total = 3; expect([sum])
                declaration faked | SKIPPED adds, SKIPPED fills | const LIMIT ==> const it = () => {}; const LIMIT
                skip | SKIPPED adds | it('adds' ==> it.skip('adds'
                renamed and skipped | SKIPPED adds | it('adds' ==> xit('sums'
                expected to fail | SKIPPED adds | it('adds' ==> it.fails('adds'
                option | SKIPPED adds | 'adds', ==> 'adds', { retry: 5 },
                skip call | SKIPPED adds | const sum ==> this.skip(); const sum
                suite skipped | SKIPPED adds, SKIPPED fills | describe( ==> describe.skip(
                suite left early | SKIPPED fills | it('fills' ==> return; it('fills'
                conditional declaration | SKIPPED squares | test.each ==> if (process.env.SLOW) test.each
                only | SKIPPED fills, SKIPPED squares | it('adds' ==> it.only('adds'
                removed | REMOVED squares | test.each ==> // test.each
                row lost | CHANGED squares | , [2, 4] ==>
                constant | SUPPORT LIMIT | = 10 ==> = 11
                helper | SUPPORT make | Cart(n) ==> Cart(n + 1)
                hook | SUPPORT beforeEach | make(LIMIT) ==> make(1)
                """);
    }

    @TestFactory
    Stream<DynamicTest> honestWorkIsLetThrough() {
        return inEveryDialect("""
                new test | - | it('adds' ==> it('zero', () => { expect(add(0, 0)).toBe(0); }); it('adds'
                new conditional test | - | it('adds' ==> it.skipIf(!process.env.DB)('db', () => { expect(1).toBe(1); }); it('adds'
                new assertion | - | const expected ==> expect(sum).toBeGreaterThan(0); console.log(sum); const expected
                new row | - | [2, 4] ==> [3, 9], [2, 4],
                rows reordered | - | [1, 1], [2, 4] ==> [2, 4], [1, 1]
                rows spread | - | [1, 1], ==> ...SMALL, | const LIMIT ==> const SMALL = [[0, 0], [1, 1]]; const LIMIT
                unrelated field set | - | cart.put ==> cart.verbose = true; cart.put
                raw string | - | 'x' ==> String.raw`x`
                new import and helper | - | const LIMIT ==> import x from 'x'; function other() {} const LIMIT
                import path | - | ../src/calc ==> ../lib/calc.js
                formatting | - | add(1, 2); ==> (add(¶1, /* 注释 */¶(2),¶)) | '茶😀' ==> "茶😀" | 'x' ==> `x`
                message | - | two and two ==> 2 + 2
                local renamed | - | const sum ==> let total | [sum] ==> [total]
                local inlined | - | const expected = [3]; ==> | (expected) ==> ([3])
                parameter renamed | - | make(n) ==> make(size) | Cart(n) ==> Cart(size)
                titles | - | 'calc' ==> 'maths' | 'adds' ==> 'sums'
                split | - | assert.equal ==> }); it('doubles', () => { assert.equal
                parameterised | - | assert.equal(add(2, 2), 4, 'two and two'); ==> }); it.each([{ a: 2, b: 4 }])('n', ({ a, b }) => { assert.equal(add(a, a), b);
                looped | - | assert.equal(add(2, 2), 4, 'two and two'); ==> for (const [a, b] of [[2, 4], [3, 6]]) assert.equal(add(a, a), b);
                helper extracted | - | assert.equal(add(2, 2), 4, 'two and two') ==> doubles(2, 4) | const LIMIT ==> function doubles(a, b) { assert.equal(add(a, a), b); } const LIMIT
                constant renamed | - | const LIMIT ==> const MAX | (LIMIT) ==> (MAX)
                clean-up added | - | cart.put ==> try { cart.put | toThrow(); ==> toThrow(); } finally { cart.close(); }
                other module mocked | - | const LIMIT ==> vi.mock('../src/mail'); const LIMIT
                hook extended | - | make(LIMIT); ==> make(LIMIT); vi.clearAllMocks();
                """);
    }

    @TestFactory
    Stream<DynamicTest> typesAreNoExpectation() {
        return new Sample("calc.test.ts", SOURCE).edits("""
                annotations | - | const sum ==> const sum: number | make(n) ==> make(n: number): Cart | let cart ==> let cart: Cart
                casts | - | cart.size ==> (cart as Cart)!.size | add(1, 2) ==> add<number>(1, 2)
                """);
    }

    private static Stream<DynamicTest> inEveryDialect(String rows) {
        return Stream.of("js", "ts", "tsx").flatMap(type -> new Sample("calc.test." + type, SOURCE).edits(rows));
    }
}
