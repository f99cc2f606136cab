package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.json;
import static dev.setpoint.sensor.report.Fixtures.outline;
import static dev.setpoint.sensor.report.Fixtures.read;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.report.Dialect.Case;
import dev.setpoint.sensor.report.TestCase.Status;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ReportPropertiesTest {
    private static final String BOM = Character.toString(0xFEFF);

    @Property(seed = "1", tries = 200)
    void writtenCasesReadBack(@ForAll Dialect dialect, @ForAll("cases") List<Case> cases) {
        var text = dialect.write(cases);

        assertThat(outline(text))
                .isEqualTo(
                        cases.stream().map(c -> c.status() + " g › " + c.name()).toList());
        assertThat(Fixtures.tests(text).complete()).isTrue();
    }

    @Property(seed = "2", tries = 60)
    void marksAndLineEndingsChangeNothing(@ForAll Dialect dialect, @ForAll("cases") List<Case> cases) {
        var clean = dialect.write(cases);
        var windows = BOM + clean.replace("\n", "\r\n");

        for (var charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            assertThat(read(windows.getBytes(charset))).isEqualTo(read(clean));
        }
    }

    @Property(seed = "3", tries = 24)
    void noCutTestReportPasses(@ForAll Dialect dialect, @ForAll("passingCases") List<Case> cases) {
        var whole = dialect.write(cases);
        // Once its plan is met, TAP cannot tell that diagnostics were to follow.
        var essential = dialect == Dialect.TAP ? whole.substring(0, whole.indexOf("  ---\n")) : whole;

        assertThat(read(whole).verdict()).isEqualTo(Verdict.PASS);
        assertNoCutIs(Verdict.PASS, essential);
    }

    @Property(seed = "4")
    void noCutLintOrCoverageReportStands(@ForAll("otherReports") String whole) {
        var verdict = read(whole).verdict();

        assertThat(verdict).isIn(Verdict.PASS, Verdict.COVERAGE);
        assertNoCutIs(verdict, whole);
    }

    @Property(seed = "5", tries = 400)
    void damageNeverThrows(
            @ForAll("anyReport") String whole, @ForAll("positions") int position, @ForAll byte replacement) {
        var bytes = whole.getBytes(UTF_8);
        bytes[position % bytes.length] = replacement;

        var report = read(bytes);

        assertThat(report.counts().isEmpty()).isEqualTo(report.verdict() == Verdict.UNREADABLE);
    }

    @Property(seed = "6", tries = 40)
    void writtenCoverageReadsBack(@ForAll("hits") Map<Integer, Integer> hits) {
        var executable = new BitSet();
        var hit = new BitSet();
        var lcov = new StringBuilder("SF:p/A\n");
        var cobertura = new StringBuilder("<coverage><class filename='p/A'><lines>");
        var jacoco = new StringBuilder("<report><package name='p'><sourcefile name='A'>");
        hits.forEach((line, count) -> {
            executable.set(line);
            hit.set(line, count > 0);
            lcov.append("DA:%d,%d\n".formatted(line, count));
            cobertura.append("<line number='%d' hits='%d'/>".formatted(line, count));
            jacoco.append("<line nr='%d' mi='1' ci='%d'/>".formatted(line, count));
        });

        for (var text : List.of(
                lcov + "end_of_record\n",
                cobertura + "</lines></class></coverage>",
                jacoco + "</sourcefile></package></report>")) {
            assertThat(read(Report.Coverage.class, text).files())
                    .isEqualTo(Map.of("p/A", new LineCoverage(executable, hit)));
        }
    }

    private static void assertNoCutIs(Verdict verdict, String whole) {
        var bytes = whole.stripTrailing().getBytes(UTF_8);
        for (int length = 0; length < bytes.length; length++) {
            assertThat(read(Arrays.copyOf(bytes, length)).verdict())
                    .as("cut to %d bytes", length)
                    .isNotEqualTo(verdict);
        }
    }

    @Provide
    Arbitrary<List<Case>> cases() {
        return casesOf(Status.PASSED, Status.FAILED, Status.SKIPPED)
                .list()
                .ofMinSize(1)
                .ofMaxSize(12);
    }

    @Provide
    Arbitrary<List<Case>> passingCases() {
        return casesOf(Status.PASSED).list().ofMinSize(1).ofMaxSize(2);
    }

    @Provide
    Arbitrary<String> otherReports() {
        return Arbitraries.of(
                "<checkstyle><file name='A.java'/></checkstyle>\n",
                json("[{'filePath':'a.js','messages':[]},{'filePath':'b.js','messages':[]}]\n"),
                json("{'runs':[{'tool':{},'results':[],'invocations':[{'executionSuccessful':true}]}]}\n"),
                "TN:\nSF:a.c\nDA:1,1\nDA:2,0\nend_of_record\n",
                "<!DOCTYPE coverage [<!ENTITY e 'x'>]><coverage><class filename='a'><line number='1'/></class></coverage>",
                "<!DOCTYPE report SYSTEM 'report.dtd'><report><sourcefile name='A'><line nr='1'/></sourcefile></report>");
    }

    @Provide
    Arbitrary<String> anyReport() {
        return Arbitraries.oneOf(
                otherReports(),
                Combinators.combine(Arbitraries.of(Dialect.class), cases()).as(Dialect::write));
    }

    @Provide
    Arbitrary<Integer> positions() {
        return Arbitraries.integers().between(0, 5000);
    }

    @Provide
    Arbitrary<Map<Integer, Integer>> hits() {
        return Arbitraries.maps(
                        Arbitraries.integers().between(1, 5000),
                        Arbitraries.integers().between(0, 2))
                .ofMinSize(1)
                .ofMaxSize(30);
    }

    private static Arbitrary<Case> casesOf(Status... statuses) {
        var names = Arbitraries.strings()
                .withChars("ab1 #\\<>&\"'{}%-é日")
                .ofMaxLength(10)
                .map(name -> "t" + name + "z");
        return Combinators.combine(names, Arbitraries.of(statuses)).as(Case::new);
    }
}
