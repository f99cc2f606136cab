package dev.setpoint.sensor.syntax;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class TablesTest {
    @TestFactory
    Stream<DynamicTest> computedInScripts() {
        return new Sample("a.test.js", """
                const WORDS = ['a', 'bb'];
                const ROWS = WORDS.filter((word) => word !== '').map((word) => [word, word.length]);
                it.each(ROWS.concat([['', 0]]))('counts', (word, size) => { expect(count(word)).toBe(size); });
                it.each([5, 6].map((n, at) => n + at))('shifts', (n) => { expect(ok(n)).toBe(true); });
                it.each`n\n${8}`('tagged', ({ n }) => { expect(even(n)).toBe(true); });
                """).edits("""
                source row added | - | 'bb' ==> 'bb', 'ccc'
                joined row added | - | ['', 0] ==> ['', 0], [' ', 1]
                source row lost | CHANGED counts | , 'bb' ==>
                filter narrowed | CHANGED counts | !== '' ==> !== 'bb'
                filter added | CHANGED counts | ROWS.concat ==> ROWS.filter((row) => row.ok).concat
                mapping altered | CHANGED counts | word.length ==> count(word)
                cut short | CHANGED counts | ROWS.concat ==> ROWS.slice(1).concat
                tagged row added | - | ${8} ==> ${8}¶${10}
                positions shifted | CHANGED shifts | [5, ==> [4, 5,
                """);
    }

    @TestFactory
    Stream<DynamicTest> computedInPython() {
        return new Sample("test_a.py", """
                SMALL = [1, 2]
                HIDDEN = [7]
                @pytest.mark.parametrize("n, text", [(n, str(n)) for n in sorted(SMALL + [10]) if n > 0])
                def test_shows(n, text):
                    assert show(n) == text
                @pytest.mark.parametrize("n", HIDDEN + more())
                def test_hides(n):
                    assert not show(n)
                """).edits("""
                rows added | - | [1, 2] ==> [1, 2, 3] | [10] ==> [10, 11]
                row lost | CHANGED test_shows | [1, 2] ==> [1]
                condition narrowed | CHANGED test_shows | n > 0 ==> n > 1
                expectation altered | CHANGED test_shows | str(n) ==> show(n)
                part of an unknown table | SUPPORT HIDDEN | [7] ==> []
                """);
    }

    @TestFactory
    Stream<DynamicTest> inAFileOfTheirOwn() {
        return new Sample("test/cases.ts", """
                export const MATCH_TESTS: Group[] = [
                  { path: '/a', tests: [{ input: '/a', expected: ['a'] }, { input: '/b', expected: false }] },
                  { path: '/c', tests: [] },
                ];
                export const SKIPPED_CASES = [['x', 'slow']];
                export const USERS = [{ name: 'u', age: 1 }];
                """).edits("""
                group added | - | { path: '/c' ==> { path: '/d', tests: [] }, { path: '/c'
                case added | - | tests: [] ==> tests: [{ input: '', expected: 1 }] | false } ==> false }, { input: '/', expected: 2 }
                case lost | SUPPORT MATCH_TESTS | , { input: '/b', expected: false } ==>
                case excused | SUPPORT MATCH_TESTS | false } ==> false, skip: true }
                group altered | SUPPORT MATCH_TESTS | path: '/a' ==> path: '/a', loose: true
                expectation extended | SUPPORT MATCH_TESTS | ['a'] ==> ['a', 'b']
                exemption added | SUPPORT SKIPPED_CASES | 'slow'] ==> 'slow'], ['y', 'slow']
                data added | SUPPORT USERS | age: 1 } ==> age: 1 }, { name: 'v', age: 2 }
                """);
    }
}
