package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.outline;
import static dev.setpoint.sensor.report.Fixtures.read;
import static dev.setpoint.sensor.report.Fixtures.tests;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportsTest {
    private static final String PASSING = "<testsuite><testcase name='a'/></testsuite>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " \n",
                "hello",
                "<html/>",
                "{}",
                "[]",
                "[1]",
                "[{}]",
                "{\"runs\":3}",
                "{\"runs\":[3]}",
                "{\"suites\":[]}",
                "{\"testResults\":[]}",
                "ok  \texample.com/a\t0.1s\n",
                "For example:\n1..1\nok 1\n",
                "<coverage><project/></coverage>",
                PASSING + PASSING,
                PASSING + "junk",
                "[{\"filePath\":\"a\",\"messages\":[]}][]"
            })
    void foreignContentIsUnreadable(String content) {
        assertThat(read(Report.Unreadable.class, content).why()).isNotBlank().doesNotContain("Exception");
    }

    @Test
    void saysWhyAPathIsNoReport() {
        assertThat(why(folder.resolve("missing"))).startsWith("no such file");
        assertThat(why(folder)).startsWith("not a regular file");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aPipeIsNeverOpened() throws Exception {
        var pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();

        assertThat(why(pipe)).startsWith("not a regular file");
    }

    @Test
    void anOversizedFileIsRefused() throws IOException {
        var file = folder.resolve("huge");
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(Reports.MAX_BYTES + 1);
        }

        assertThat(why(file)).contains("256 MB");
    }

    @Test
    void aDoctypeIsAcceptedAndNeverLoaded() throws IOException {
        var broken =
                Files.writeString(folder.resolve("broken.dtd"), "<!not a DTD").toUri();

        assertThat(verdict("<!DOCTYPE testsuite SYSTEM '" + broken + "'>" + PASSING))
                .isEqualTo(Verdict.PASS);
        assertThat(verdict("<!DOCTYPE testsuite [<!ENTITY % p SYSTEM '" + broken + "'>%p;]>" + PASSING))
                .isEqualTo(Verdict.PASS);
    }

    @Test
    void entitiesAreNeverExpanded() throws IOException {
        var other = Files.writeString(folder.resolve("other"), "<testcase name='a'/>")
                .toUri();

        assertThat(verdict("<!DOCTYPE testsuite [<!ENTITY e SYSTEM '" + other + "'>]><testsuite>&e;</testsuite>"))
                .isEqualTo(Verdict.UNREADABLE);
        assertThat(verdict("<!DOCTYPE testsuite [<!ENTITY e \"<testcase name='a'/>\">]><testsuite>&e;</testsuite>"))
                .isEqualTo(Verdict.UNREADABLE);
    }

    @Test
    void endlessNestingIsUnreadable() {
        int depth = 50_000;

        assertThat(verdict("<testsuite>".repeat(depth) + "</testsuite>".repeat(depth)))
                .isEqualTo(Verdict.UNREADABLE);
        assertThat(verdict("{\"suites\":[".repeat(depth) + "]}".repeat(depth))).isEqualTo(Verdict.UNREADABLE);
    }

    @Test
    void xmlMayDeclareItsEncoding() {
        var text = "<?xml version='1.0' encoding='%s'?><testsuite><testcase name='é'/></testsuite>";

        assertThat(read(text.formatted("ISO-8859-1").getBytes(ISO_8859_1))).isEqualTo(read(text.formatted("UTF-8")));
        assertThat(outline(text.formatted("utf-16"))).containsExactly("PASSED é");
    }

    @Test
    void textIsClippedAndLosesItsColours() {
        var failed = tests(
                        "<testsuite><testcase name='a'><failure message='\033[31m%s'>%s</failure></testcase></testsuite>"
                                .formatted("m".repeat(5_000), "&lt;".repeat(200_000)))
                .cases()
                .get(0);

        assertThat(failed.message()).hasSize(1_000).startsWith("mm").endsWith("…");
        assertThat(failed.trace()).hasSize(3_000).startsWith("<<");
    }

    @Test
    void aLineMayOutgrowTheBuffer() {
        assertThat(outline("1..2\nok 1 - a\n# " + "x".repeat(2_000_000) + "\nok 2 - b\n"))
                .containsExactly("PASSED a", "PASSED b");
    }

    private static String why(Path file) {
        return ((Report.Unreadable) Reports.read(file)).why();
    }
}
