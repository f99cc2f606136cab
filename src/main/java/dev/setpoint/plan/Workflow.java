package dev.setpoint.plan;

import static dev.setpoint.plan.Stage.Kind.*;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A named list of stages. */
public record Workflow(String name, List<Stage> stages) {
    /** Those that {@code --workflow} can name. */
    public static final List<String> BUILT_IN =
            List.of("correct", "quick", "full", "gated", "sprint", "autopilot", "team");

    /** The form of the name of a user's own. */
    public static final String NAME = "[\\w-]+";

    /** Nothing if there is none of that name. The names with a colon are the commands that run one stage by itself. */
    public static Optional<Workflow> builtIn(String name) {
        List<Stage.Kind> kinds = switch (name) {
            case "correct" -> List.of(FIX);
            case "quick", "full" -> List.of(PLAN, EXECUTE);
            case "gated" -> List.of(PLAN, GATED);
            case "sprint" -> List.of(PLAN, Stage.Kind.SPRINT);
            case "autopilot" -> List.of(INTAKE, INTERVIEW, EXPANSION, CONSENSUS, EXECUTE, QA, VALIDATION);
            case "team" -> List.of(CONSENSUS, EXECUTE, VERIFY);
            case ":interview" -> List.of(INTAKE, INTERVIEW);
            case ":plan" -> List.of(INTAKE, CONSENSUS, EXECUTE, QA, VALIDATION);
            case ":plan-review" -> List.of(CRITIQUE);
            case ":qa" -> List.of(QA);
            case ":review" -> List.of(REVIEW);
            case ":review-fix" -> List.of(VALIDATION);
            default -> List.of();
        };
        return Optional.of(new Workflow(
                        name.replace(":", ""), kinds.stream().map(Stage::of).toList()))
                .filter(known -> !kinds.isEmpty());
    }

    /** One that the user wrote. Throws, saying what is wrong, unless it can reach a verified result. */
    public static Workflow own(String name, List<String> written) {
        List<Stage> stages = written.stream().map(Workflow::stage).toList();
        List<Stage.Kind> kinds = stages.stream().map(Stage::kind).toList();
        List<Stage.Kind> builds = kinds.stream().filter(Stage.Kind::builds).toList();
        long plans = kinds.stream().filter(Stage.Kind::plans).count();
        if (!name.matches(NAME) || BUILT_IN.contains(name)) {
            throw new IllegalArgumentException("give it another name, of letters, digits and hyphens.");
        }
        if (Set.copyOf(stages).size() < stages.size()) {
            throw new IllegalArgumentException("it has a stage twice. Keep one.");
        }
        if (builds.size() != 1 || plans != (builds.getFirst() == FIX ? 0 : 1)) {
            throw new IllegalArgumentException(
                    "it needs either fix, or one of plan and consensus and then one of execute, gated and sprint.");
        }
        int work = kinds.indexOf(builds.getFirst());
        for (int i = 1; i < kinds.size(); i++) {
            boolean inOrder = i <= work
                    ? kinds.get(i - 1).compareTo(kinds.get(i)) < 0
                    : kinds.get(i).seals();
            if (!inOrder) {
                throw new IllegalArgumentException(
                        stages.get(i).name() + " can't come after "
                                + stages.get(i - 1).name()
                                + ". The order is intake, interview, expansion, the plan, the work, and then qa, verify, validation and commands as you like.");
            }
        }
        return new Workflow(name, stages);
    }

    /** The stages that a user's workflow can name. */
    public static List<Stage> nameable() {
        return Stream.of(Stage.Kind.values())
                .filter(kind -> kind.compareTo(COMMAND) < 0)
                .map(Stage::of)
                .toList();
    }

    private static Stage stage(String written) {
        if (written.startsWith(Stage.RUN)
                && !written.substring(Stage.RUN.length()).isBlank()) {
            return new Stage(COMMAND, written.substring(Stage.RUN.length()).strip());
        }
        List<Stage> known = nameable();
        return known.stream()
                .filter(stage -> stage.name().equalsIgnoreCase(written.strip()))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("there is no stage called \"" + written + "\". The stages are "
                                + known.stream().map(Stage::name).collect(joining(", ")) + ", and \"run: COMMAND\"."));
    }

    public boolean has(Stage.Kind kind) {
        return stages.contains(Stage.of(kind));
    }

    /** Whether it is to reach a goal, as against judging or mending what is there. */
    public boolean builds() {
        return stages.stream().anyMatch(stage -> stage.kind().builds());
    }

    /** Whether it may change any file. */
    public boolean changes() {
        return stages.stream().anyMatch(stage -> stage.kind().seals());
    }

    /** The stages after the work, which any later work must pass too. */
    public List<Stage> tail() {
        return stages.stream()
                .filter(stage -> stage.kind().seals() && !stage.kind().builds())
                .toList();
    }

    /** A stage that is all there is stays. */
    public Workflow without(Set<Piece> off) {
        Predicate<Stage> gone = stage -> (stage.kind() == INTERVIEW && off.contains(Piece.INTERVIEW))
                || (stage.kind() == QA && off.contains(Piece.QA))
                || ((stage.kind() == VALIDATION || stage.kind() == VERIFY) && off.contains(Piece.VALIDATION));
        return builds()
                ? new Workflow(name, stages.stream().filter(gone.negate()).toList())
                : this;
    }
}
