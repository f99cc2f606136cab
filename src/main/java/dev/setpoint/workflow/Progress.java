package dev.setpoint.workflow;

import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Graph;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code progress.txt} and {@code feature_list.json}: enough, with the git history, for a fresh agent to take over. */
public final class Progress {
    private Progress() {}

    /** {@code status} is as agents' own task lists spell it. */
    public record Feature(
            String id, String goal, List<String> criteria, List<String> needs, String status, boolean done) {}

    public static List<Feature> features(RunState run) {
        return run.leaves().stream()
                .map(unit -> {
                    Optional<Standing> standing = run.standing(unit.id());
                    boolean done = standing.filter(Standing::landed).isPresent();
                    return new Feature(
                            unit.id(),
                            unit.goal(),
                            unit.criteria().stream().map(Criterion::text).toList(),
                            unit.needs(),
                            done ? "completed" : standing.isPresent() ? "in_progress" : "pending",
                            done);
                })
                .toList();
    }

    /** For a host's task list: the units, or with no plan the goal itself, once an executor is at it; and whatever the last signal calls for. */
    public static List<Feature> tasks(RunState run) {
        Stream<Feature> correction = run
                .signal()
                .filter(signal -> !signal.correction().startsWith("none"))
                .stream()
                .map(signal -> new Feature(
                        "correction",
                        "Correct " + signal.step() + ": " + Words.line(signal.observed(), 200),
                        List.of(),
                        List.of(),
                        "in_progress",
                        false));
        return Stream.concat(
                        work(run).stream(),
                        correction.filter(item -> run.hostTurn().isPresent()))
                .toList();
    }

    private static List<Feature> work(RunState run) {
        boolean done = run.ended()
                .filter(end -> end.stop().outcome() == Outcome.CONVERGED)
                .isPresent();
        return run.agenda().isPresent()
                ? features(run)
                : Stream.concat(run.turns().values().stream(), run.hostTurn().map(HostTurn::turn).stream())
                        .filter(turn -> turn.role().equals(Assignment.EXECUTOR))
                        .limit(1)
                        .map(turn -> new Feature(
                                turn.unit(),
                                run.request().goal(),
                                List.of(),
                                List.of(),
                                done ? "completed" : "in_progress",
                                done))
                        .toList();
    }

    public static void write(RunState run, Path folder) throws IOException {
        for (Map.Entry<String, String> file : files(run).entrySet()) {
            Disk.write(folder.resolve(file.getKey()), file.getValue());
        }
    }

    /** Both texts by file name, for a run that has a plan. */
    static Map<String, String> files(RunState run) {
        List<Feature> features = features(run);
        if (features.isEmpty()) {
            return Map.of();
        }
        StringBuilder text =
                new StringBuilder("Goal: " + Words.line(run.request().goal(), 500) + "\n");
        run.steers()
                .forEach(steer ->
                        text.append("Then: ").append(Words.line(steer, 500)).append('\n'));
        run.terms()
                .checks()
                .forEach(check -> text.append("Tests: ").append(check.name()).append('\n'));
        if (!run.appHealth().isEmpty()) {
            text.append("App: ").append(run.appHealth()).append('\n');
        }
        text.append('\n');
        for (Feature feature : features) {
            text.append(feature.done() ? "[x] " : "[ ] ")
                    .append(feature.id())
                    .append(": ")
                    .append(Words.line(feature.goal(), 200))
                    .append('\n');
            run.standing(feature.id())
                    .map(Standing::reason)
                    .filter(reason -> !reason.isEmpty())
                    .ifPresent(reason -> text.append("    ").append(reason).append('\n'));
        }
        text.append('\n')
                .append(features.stream().filter(Feature::done).count())
                .append(" of ")
                .append(features.size())
                .append(" done.\n");
        run.ended()
                .ifPresent(end -> text.append("The run ended ")
                        .append(Words.label(end.stop().outcome()))
                        .append(": ")
                        .append(Words.line(end.stop().message(), 500))
                        .append('\n'));
        return Map.of("progress.txt", text.toString(), "feature_list.json", Json.indented(features));
    }

    /** A plan and how far it got, for a planner that is to add to it. */
    static List<String> outline(Plan plan, Function<String, Optional<Standing>> standings) {
        List<String> lines = new ArrayList<>();
        plan.requirements()
                .forEach(requirement -> lines.add("Requirement " + requirement.id() + ": " + requirement.text()));
        plan.constraints()
                .forEach(constraint -> lines.add("Constraint " + constraint.id() + " (strength " + constraint.strength()
                        + "): " + constraint.text()));
        for (Subgoal unit : new Graph(plan).leaves()) {
            lines.add("Unit " + unit.id() + " (covers " + String.join(", ", unit.covers()) + "; writes "
                    + String.join(", ", unit.writes()) + "): " + unit.goal());
            lines.add("  "
                    + standings
                            .apply(unit.id())
                            .map(standing -> (standing.landed() ? "Done: " : "Stuck: ") + standing.evidence())
                            .orElse("Not begun"));
            for (int i = 0; i < unit.criteria().size(); i++) {
                if (!plan.replaces().contains(unit.criterionId(i))) {
                    lines.add("  Criterion " + unit.criterionId(i) + ": "
                            + unit.criteria().get(i).text());
                }
            }
        }
        return lines;
    }
}
