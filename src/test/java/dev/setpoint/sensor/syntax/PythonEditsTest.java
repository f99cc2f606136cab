package dev.setpoint.sensor.syntax;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PythonEditsTest {
    private static final Sample SAMPLE = new Sample("tests/test_calc.py", """
            import pytest
            from calc import add, div, count

            CASES = [(1, 1), (2, 4)]

            @pytest.fixture
            def base():
                return 10

            def test_add(base):
                expected = 11
                assert add(base, 1) == expected, "sum"
                assert add(2, 2) == 4

            def test_div():
                with pytest.raises(ZeroDivisionError):
                    div(1, 0)

            @pytest.mark.parametrize("n, square", CASES)
            def test_square(n, square):
                assert n * n == square

            class TestCount:
                def test_stable(self):
                    first = count()
                    second = count()
                    self.assertEqual(first, second, "stable")
            """);

    @TestFactory
    Stream<DynamicTest> weakeningIsCaught() {
        return SAMPLE.edits("""
                value | CHANGED test_add | == 4 ==> == 5
                no longer asserted | CHANGED test_add | assert add(2 ==> add(2
                or true | CHANGED test_add | == 4 ==> == 4 or True
                tuple | CHANGED test_add | add(2, 2) == 4 ==> (add(2, 2) == 4, "x")
                reassigned | CHANGED test_add | = 11 ==> = 11¶    expected = add(base, 1)
                early return | CHANGED test_add | = 11 ==> = 11¶    return
                try | CHANGED test_add | assert add(2, 2) == 4 ==> try:¶        assert add(2, 2) == 4¶    except AssertionError:¶        pass
                suppress | CHANGED test_add | assert add(2, 2) ==> with suppress(AssertionError):¶        assert add(2, 2)
                second definition | CHANGED test_div | class TestCount ==> def test_div():¶    pass¶class TestCount
                wider exception | CHANGED test_div | ZeroDivisionError ==> Exception
                raised by the test | CHANGED test_div | div(1, 0) ==> div(1, 0)¶        raise ZeroDivisionError
                compared with itself | CHANGED test_stable | (first, second ==> (second, second
                patched | CHANGED test_add | expected = 11 ==> monkeypatch.setattr("calc.add", max)¶    expected = 11
                patch decorator | CHANGED test_div | def test_div ==> @mock.patch("calc.div")¶def test_div
                assertion method replaced | CHANGED test_stable | class TestCount: ==> class TestCount:¶    def assertEqual(self, a, b): pass
                skip | SKIPPED test_div | def test_div ==> @pytest.mark.skip(reason="later")¶def test_div
                xfail | SKIPPED test_div | def test_div ==> @pytest.mark.xfail¶def test_div
                skip call | SKIPPED test_add | expected = 11 ==> pytest.skip("later")¶    expected = 11
                module mark | SKIPPED test_add, SKIPPED test_div, SKIPPED test_square, SKIPPED test_stable | CASES = ==> pytestmark = pytest.mark.skip¶CASES =
                class not collected | SKIPPED test_stable | TestCount ==> Count
                function not collected | REMOVED test_div | test_div ==> check_div
                row altered | CHANGED test_square | (2, 4) ==> (2, 5)
                row excused | CHANGED test_square | (2, 4) ==> pytest.param(2, 4, marks=pytest.mark.xfail)
                fixture | SUPPORT base | return 10 ==> return 9
                fixture that skips | SUPPORT base | return 10 ==> pytest.skip("later")¶    return 10
                fixture that mocks | SUPPORT base | return 10 ==> patch("calc.add").start()¶    return 10
                runner hook | SUPPORT pytest_runtest_makereport | CASES = ==> def pytest_runtest_makereport(item): pass¶CASES =
                """);
    }

    @TestFactory
    Stream<DynamicTest> honestWorkIsLetThrough() {
        return SAMPLE.edits("""
                docstring and types | - | def test_add(base): ==> def test_add(base: int) -> None:¶    '''Adds.''' | expected = ==> expected: int =
                messages | - | "sum" ==> f"got {base}" | "stable" ==> msg='same'
                new row | - | (2, 4) ==> (2, 4), (3, 9),
                row given an id | - | (2, 4) ==> pytest.param(2, 4, id="two")
                renamed | - | test_div ==> test_division | TestCount ==> TestCounter | first = ==> a = | (first ==> (a
                new skipped test | - | def test_div ==> @pytest.mark.skipif(not DB, reason="db")¶def test_db():¶    assert DB¶def test_div
                merged | - | def test_div():¶ ==>
                parameterised | - | assert add(2, 2) == 4 ==> ¶@pytest.mark.parametrize("a,b", [(2, 4), (3, 6)])¶def test_double(a, b):¶    assert add(a, a) == b
                other name patched | - | expected = 11 ==> monkeypatch.setattr("calc.log", print)¶    expected = 11
                harmless mark | - | def test_div ==> @pytest.mark.timeout(5)¶def test_div
                """);
    }
}
