package dev.setpoint.workflow;

import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Analysers;
import dev.setpoint.judge.Baseline;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Depth;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Workflow;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.survey.Survey;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How deep a run goes, and why. Code chooses, from the first readings and the goal's words.
 *
 * @param checks the run's, with any suite that the goal is about among the targets
 * @param open whether the plan may still show that another depth fits better
 */
record Triage(Workflow workflow, String reason, List<Check> checks, boolean open) {
    private static final String ASKED = "you asked for it";
    private static final Pattern MENDS = Pattern.compile(
            "(?is)\\W*(please )?(fix|mend|repair|resolve|correct|debug|(make|get) .*\\b(pass|passing|green)\\b|修复|修正).*");
    private static final Pattern OF_THE_SUITE = Pattern.compile(
            "(?i)\\b(tests?|suite|build|ci|checks?)\\b|测试|^\\W*\\w+( (it|this|that|everything|the (bug|failure|error)s?))?\\W*$");
    private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}{4,}");
    private static final Set<String> COMMON = Set.of(
            "shoul", "retur", "error", "value", "which", "there", "tests", "corre", "repai", "resol", "pleas", "debug");

    static Triage of(Context context) throws IOException {
        Request request = context.request();
        Optional<Workflow> asked = context.settings().workflow();
        if (asked.isPresent() && !asked.get().builds()) {
            return new Triage(
                    asked.get(), ASKED, asked.get().changes() ? standing(context, asked.get()) : List.of(), false);
        }
        Project project = new Project(context.store(), context.start());
        boolean mustCorrect =
                asked.filter(workflow -> workflow.has(Stage.Kind.FIX)).isPresent();
        boolean mayCorrect = mustCorrect
                || (asked.isEmpty()
                        && request.plan() == null
                        && !request.planOnly()
                        && request.inherited().agenda() == null);
        Baseline first = context.baseline(Terms.of(context.start(), request.checks()));
        boolean named = request.checks().stream().anyMatch(check -> check.duty() == Check.Duty.TARGET);
        List<Check> checks = targeting(
                request.checks(),
                check -> mayCorrect && !named && (mustCorrect || about(request.goal(), first.of(check))));
        Baseline baseline =
                checks.equals(request.checks()) ? first : context.baseline(Terms.of(context.start(), checks));
        Optional<Check> failing = checks.stream()
                .filter(check -> check.duty() == Check.Duty.TARGET
                        && baseline.of(check).failing()
                        && baseline.of(check).end() != Reading.End.COULD_NOT_START)
                .findFirst();
        if (mustCorrect || failing.isPresent() || !Survey.bare(project)) {
            baseline.requireUsable();
        }
        if (mayCorrect && failing.isPresent()) {
            return new Triage(
                    asked.orElse(of(Depth.CORRECT)),
                    "`" + failing.get().command() + "` fails at the start: "
                            + baseline.of(failing.get()).summary(),
                    checks,
                    false);
        }
        if (mustCorrect) {
            throw Reason.NOTHING_FAILS.halt(
                    "`" + checks.getFirst().command() + "` passes already ("
                            + baseline.of(checks.getFirst()).summary()
                            + "), so it can't show that the goal was reached. Leave --workflow out to have acceptance tests written, or name another --check.");
        }
        if (asked.isPresent() || request.plan() != null || Survey.bare(project)) {
            return new Triage(
                    asked.orElse(of(Depth.FULL)),
                    asked.isPresent()
                            ? ASKED
                            : request.plan() != null
                                    ? "you gave a plan, which runs as it is"
                                    : "there is no project here yet",
                    checks,
                    false);
        }
        List<String> files = located(request.goal(), project.paths());
        return files.size() == 1 || files.size() == 2
                ? new Triage(of(Depth.QUICK), "the goal points at " + String.join(" and ", files), checks, true)
                : new Triage(
                        of(Depth.FULL),
                        files.isEmpty()
                                ? "the goal names no file to change"
                                : "the goal names " + files.size() + " files",
                        checks,
                        true);
    }

    static Workflow of(Depth depth) {
        return Workflow.builtIn(Words.label(depth)).orElseThrow();
    }

    private static List<Check> targeting(List<Check> checks, Predicate<Check> target) {
        return checks.stream()
                .map(check ->
                        target.test(check) ? new Check(check.command(), check.folder(), Check.Duty.TARGET) : check)
                .sorted(Comparator.comparing(Check::duty))
                .toList();
    }

    /** The checks of a stage that runs by itself. In QA with none named, whatever fails among the tests, build, types and lint is a target. */
    private static List<Check> standing(Context context, Workflow workflow) throws IOException {
        List<Check> checks = context.request().checks();
        if (workflow.has(Stage.Kind.QA) && checks.stream().noneMatch(check -> check.duty() == Check.Duty.TARGET)) {
            List<Check> all = Stream.concat(
                            checks.stream(),
                            Analysers.ofAll(context.store(), context.start(), context.settings()).stream())
                    .distinct()
                    .toList();
            Baseline read = context.baseline(Terms.of(context.start(), all));
            Predicate<Check> starts = check -> read.of(check).end() != Reading.End.COULD_NOT_START;
            checks = targeting(
                    all.stream()
                            .filter(starts.or(context.request().checks()::contains))
                            .toList(),
                    starts.and(check -> read.of(check).failing()));
            if (checks.isEmpty()) {
                throw Reason.NO_EVIDENCE.halt(
                        "No tests, build or linter were found, so nothing is verified. Name a command with --check.");
            }
        }
        Baseline now = context.baseline(Terms.of(context.start(), checks));
        now.requireUsable();
        String base = context.request().given().base();
        if (base.isEmpty() || checks.stream().noneMatch(check -> now.of(check).failing())) {
            return checks;
        }
        // What the change under review has broken is to be mended too.
        Baseline before = context.baseline(Terms.of(base, checks));
        return targeting(
                checks, check -> now.of(check).failing() && !before.of(check).failing());
    }

    Depth depth() {
        return workflow.name().equals("quick") ? Depth.QUICK : Depth.FULL;
    }

    String announcement() {
        return "Workflow: " + workflow.name() + ", because " + reason + ".";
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
        List<TestCase> failed = suite.failures();
        Set<String> files = failed.stream()
                .filter(test -> !Collections.disjoint(asked, stems(test.id().replaceFirst("^.*(::| › |#)", ""))))
                .map(TestCase::file)
                .collect(toSet());
        boolean faultsNamed =
                suite.faults().stream().allMatch(fault -> !Collections.disjoint(asked, stems(fault.file())));
        return !(failed.isEmpty() && suite.faults().isEmpty())
                && faultsNamed
                && failed.stream().allMatch(test -> files.contains(test.file()));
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
