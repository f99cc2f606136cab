package dev.setpoint.workflow;

import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Baseline;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Depth;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.survey.Survey;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How deep a run goes, and why. Code chooses, from the first readings and the goal's words.
 *
 * @param checks the run's, with any suite that the goal is about among the targets
 * @param open whether the plan may still show that another depth fits better
 */
record Triage(Depth depth, String reason, List<Check> checks, boolean open) {
    private static final Pattern MENDS = Pattern.compile(
            "(?is)\\W*(please )?(fix|mend|repair|resolve|correct|debug|(make|get) .*\\b(pass|passing|green)\\b|修复|修正).*");
    private static final Pattern OF_THE_SUITE = Pattern.compile("(?i)\\b(tests?|suite|build|ci|checks?)\\b|测试");
    private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}{4,}");
    private static final Set<String> COMMON = Set.of(
            "shoul", "retur", "error", "value", "which", "there", "tests", "corre", "repai", "resol", "pleas", "debug");

    static Triage of(Context context) throws IOException {
        Request request = context.request();
        String asked = context.settings().text(Setting.WORKFLOW);
        Project project = new Project(context.store(), context.start());
        boolean planned = request.plan() != null
                || request.planOnly()
                || request.inherited().agenda() != null;
        if (request.plan() == null
                && !asked.equals("correct")
                && Survey.bare(project)
                && request.checks().isEmpty()) {
            return new Triage(Depth.FULL, "there is no project here yet", request.checks(), false);
        }
        Baseline first = context.baseline(Terms.of(context.start(), request.checks()));
        boolean named = request.checks().stream().anyMatch(check -> check.duty() == Check.Duty.TARGET);
        boolean mayCorrect = !planned && (asked.isEmpty() || asked.equals("correct"));
        List<Check> checks = request.checks().stream()
                .map(check -> mayCorrect && !named && (!asked.isEmpty() || about(request.goal(), first.of(check)))
                        ? new Check(check.command(), check.folder(), Check.Duty.TARGET)
                        : check)
                .sorted(Comparator.comparing(Check::duty))
                .toList();
        Baseline baseline =
                checks.equals(request.checks()) ? first : context.baseline(Terms.of(context.start(), checks));
        if (!Survey.bare(project) || asked.equals("correct")) {
            baseline.requireUsable();
        }
        Optional<Check> failing = checks.stream()
                .filter(check ->
                        check.duty() == Check.Duty.TARGET && baseline.of(check).failing())
                .filter(check -> baseline.of(check).end() != Reading.End.COULD_NOT_START)
                .findFirst();
        if (mayCorrect && failing.isPresent()) {
            return new Triage(
                    Depth.CORRECT,
                    "`" + failing.get().command() + "` fails at the start: "
                            + baseline.of(failing.get()).summary(),
                    checks,
                    false);
        }
        if (mayCorrect && !asked.isEmpty()) {
            throw Reason.NOTHING_FAILS.halt(
                    "`" + checks.get(0).command() + "` passes already ("
                            + baseline.of(checks.get(0)).summary()
                            + "), so it can't show that the goal was reached. Leave --workflow out to have acceptance tests written, or name another --check.");
        }
        if (request.plan() != null) {
            return new Triage(Depth.FULL, "you gave a plan, which runs as it is", checks, false);
        }
        if (!asked.isEmpty()) {
            return new Triage(asked.equals("quick") ? Depth.QUICK : Depth.FULL, "you asked for it", checks, false);
        }
        List<String> files = located(request.goal(), project.paths());
        return files.size() == 1 || files.size() == 2
                ? new Triage(Depth.QUICK, "the goal points at " + String.join(" and ", files), checks, true)
                : new Triage(
                        Depth.FULL,
                        files.isEmpty()
                                ? "the goal names no file to change"
                                : "the goal names " + files.size() + " files",
                        checks,
                        true);
    }

    String announcement() {
        return "Workflow: " + Words.label(depth) + ", because " + reason + ".";
    }

    /** Whether the goal is to mend what fails in a suite. A failure that it doesn't speak of is no evidence for it. */
    static boolean about(String goal, Reading suite) {
        if (!suite.failing() || !MENDS.matcher(goal).matches()) {
            return false;
        }
        if (OF_THE_SUITE.matcher(goal).find()) {
            return true;
        }
        Set<String> asked = stems(goal);
        List<TestCase> failed = suite.cases().stream()
                .filter(test -> test.status() == TestCase.Status.FAILED)
                .toList();
        Set<String> files = failed.stream()
                .filter(test -> !Collections.disjoint(asked, stems(test.id().replaceFirst("^.*(::| › |#)", ""))))
                .map(TestCase::file)
                .collect(toSet());
        return !failed.isEmpty() && failed.stream().allMatch(test -> files.contains(test.file()));
    }

    private static Set<String> stems(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .filter(word -> word.length() >= 5)
                .map(word -> word.substring(0, 5))
                .filter(stem -> !COMMON.contains(stem))
                .collect(toSet());
    }

    /** The product files that the goal names, by path or by a name that only one has. */
    static List<String> located(String goal, Set<String> paths) {
        Set<String> words = Stream.of(goal.split("[^\\w./-]+"))
                .map(word -> word.replaceAll("^\\./|\\.+$", ""))
                .collect(toSet());
        return paths.stream()
                .filter(path -> words.contains(path)
                        || (path.contains(".") && words.contains(path.substring(path.lastIndexOf('/') + 1))))
                .filter(path -> !TestFiles.holds(path))
                .sorted()
                .toList();
    }
}
