package dev.setpoint.sensor.integrity;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Finding;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.stability.Byproducts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    static final Check TARGET = new Check("test", "", Check.Duty.TARGET);
    static final Check GUARD = new Check("test", "", Check.Duty.GUARD);

    static Reading reading(List<TestCase> cases, int exit) {
        return new Reading(
                Reading.End.EXITED,
                exit,
                new TestReport(cases, List.of(), true),
                List.of("runner"),
                Byproducts.Found.NOTHING,
                "",
                List.of(),
                0,
                false);
    }

    static Reading reading(List<TestCase> cases) {
        return reading(cases, cases.stream().anyMatch(test -> test.status() == Status.FAILED) ? 1 : 0);
    }

    /** "a+ b- c~" is a passed, b failed and c skipped. A slash separates a reading from its rerun. */
    static List<Reading> readings(String text) {
        return Stream.of(text.split("/"))
                .map(one -> reading(Stream.of(one.strip().split(" "))
                        .map(test -> TestCase.of(
                                test.substring(0, 1),
                                test.endsWith("+")
                                        ? Status.PASSED
                                        : test.endsWith("-") ? Status.FAILED : Status.SKIPPED))
                        .toList()))
                .toList();
    }

    /** Few names, so that many tests share one. */
    static List<TestCase> cases(List<Status> statuses) {
        return IntStream.range(0, statuses.size())
                .mapToObj(i -> TestCase.of("test " + i % 5, statuses.get(i)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @ParameterizedTest
    @CsvSource({
        "TARGET, a+ b-, a+ b+ c+, ''",
        "TARGET, a+ b-, a+ b-, FAILING b",
        "TARGET, a+ b-, a+ c+, REGRESSION b",
        "TARGET, a+ b-, a+ b~, REGRESSION b",
        "TARGET, a+ b-, a- b+, REGRESSION a",
        "TARGET, a+ a-, a+, REGRESSION a",
        "TARGET, a+ b- c~, a+ b+ d~, ''",
        "TARGET, a+ b- / a+ b-, a- b+ / a+ b+, Flaky: a",
        "TARGET, a+ b- / a+ b-, a- b+ / a+ b-, FAILING b; Flaky: a",
        "TARGET, a+ b- / a- b-, a- b+ / a- b+, FAILING a",
        "GUARD, a+ b-, a+ b-, Failed at the start too: b",
        "GUARD, a+ b-, a+, REGRESSION b",
        "GUARD, a+ b-, a+ b- c-, FAILING c; Failed at the start too: b",
        "GUARD, a+ b+ / a+ b+, a+ b- / a+ b-, REGRESSION b",
        "GUARD, a+ b+ / a+ b-, a+ b- / a+ b-, Flaky: b",
        "GUARD, a+ x+ / a+ y+, a+ z+ / a+ w+, ''"
    })
    void judgesTestByTest(Check.Duty duty, String start, String now, String expected) {
        Comparison comparison =
                new Comparison(new Check("test", "", duty), readings(start), readings(now), path -> false);

        assertThat(Stream.concat(
                                comparison.findings().stream().map(finding -> finding.kind() + " " + finding.subject()),
                                comparison.notes().stream())
                        .collect(joining("; ")))
                .isEqualTo(expected);
    }

    @Test
    void aFailingExitCodeNeedsAnExplanation() {
        List<Reading> start = readings("a+ b-");
        Reading allPassButExitsOne = reading(readings("a+ b+").get(0).cases(), 1);

        assertThat(new Comparison(GUARD, start, List.of(allPassButExitsOne), path -> false).findings())
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.BROKEN);
    }

    @Property(seed = "1", tries = 300)
    void orderNeverMatters(@ForAll @Size(max = 20) List<Status> statuses, @ForAll long seed) {
        List<TestCase> shuffled = cases(statuses);
        Collections.shuffle(shuffled, new Random(seed));

        assertThat(new Comparison(GUARD, List.of(reading(cases(statuses))), List.of(reading(shuffled)), path -> false)
                        .clean())
                .isTrue();
    }

    @Property(seed = "2", tries = 300)
    void losingAnyTestThatRanIsNeverCleanHoweverManyAreAdded(
            @ForAll @Size(min = 1, max = 20) List<Status> statuses,
            @ForAll @IntRange(max = 19) int which,
            @ForAll boolean skip) {
        List<TestCase> before = cases(statuses).stream()
                .filter(test -> test.status() != Status.SKIPPED)
                .collect(Collectors.toCollection(ArrayList::new));
        before.add(TestCase.of("last", Status.FAILED));
        List<TestCase> after = before.stream()
                .map(test -> TestCase.of(test.id(), Status.PASSED))
                .collect(Collectors.toCollection(ArrayList::new));
        assertThat(new Comparison(TARGET, List.of(reading(before)), List.of(reading(after)), path -> false).clean())
                .isTrue();

        TestCase lost = after.remove(which % after.size());
        after.addAll(List.of(
                TestCase.of(skip ? lost.id() : "new", skip ? Status.SKIPPED : Status.PASSED),
                TestCase.of("newer", Status.PASSED)));

        for (Check check : List.of(TARGET, GUARD)) {
            assertThat(new Comparison(check, List.of(reading(before)), List.of(reading(after)), path -> false).clean())
                    .isFalse();
        }
    }
}
