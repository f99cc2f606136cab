package dev.setpoint.sensor.syntax;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The rewrites that linters and upgrade tools make. */
class ModernisedTest {
    @TestFactory
    Stream<DynamicTest> go() {
        return new Sample("a_test.go", """
                package a
                func TestRead(t *testing.T) {
                    for i := 0; i < 9; i++ {
                        text, _ := ioutil.ReadAll(open(i))
                        assert.Equal(t, ioutil.TempDir("", ""), text)
                    }
                }
                """).edits("""
                ioutil | - | ioutil.ReadAll ==> io.ReadAll | ioutil.TempDir ==> os.MkdirTemp
                another reader | CHANGED TestRead | ioutil.ReadAll ==> easy.ReadAll
                range | - | i := 0; i < 9; i++ ==> i := range 9
                shorter range | CHANGED TestRead | i := 0; i < 9; i++ ==> i := range 1
                later start | CHANGED TestRead | i := 0 ==> i := 8
                counter moved | CHANGED TestRead | , text) ==> , text)¶i += 9
                left early | CHANGED TestRead | text, _ ==> if i > 0 { break }¶text, _
                """);
    }

    @TestFactory
    Stream<DynamicTest> python() {
        return new Sample("test_a.py", """
                def test_shows():
                    size(1) == 2
                    assert show(1) == "{} of {}".format(ONE, ALL)
                """).edits("""
                forgotten assert | - | size( ==> assert size(
                f-string | - | "{} of {}".format(ONE, ALL) ==> f"{ONE} of {ALL}"
                f-string in another order | CHANGED test_shows | "{} of {}".format(ONE, ALL) ==> f"{ALL} of {ONE}"
                assert dropped | CHANGED test_shows | assert show ==> show
                """);
    }
}
