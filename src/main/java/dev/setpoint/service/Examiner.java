package dev.setpoint.service;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.brief.RubricBrief;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Rubric;
import dev.setpoint.plan.Scorecard;
import dev.setpoint.settings.RubricFile;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.Ballot;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.View;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes the read-only turns of one calibration, within the budget of a run. */
final class Examiner {
    private final Pool pool;
    private final Settings settings;
    private final Consumer<String> progress;
    private final long began = System.currentTimeMillis();
    private int turns;
    private String complaint = "";
    private Usage usage = Usage.NONE;

    Examiner(Pool pool, Settings settings, Consumer<String> progress) {
        this.pool = pool;
        this.settings = settings;
        this.progress = progress;
    }

    /** The evaluator's scores for one example. It is shown the others', and the rubrics' files are kept from it. */
    Optional<Scorecard> score(Rubric rubric, int index, String role, Agent agent) throws IOException {
        List<Rubric> blind = List.of(rubric.withoutExample(index));
        String brief = new RubricBrief(blind).calibrating(rubric.examples().get(index), settings.briefTokens());
        List<String> hidden = new ArrayList<>(settings.list(Setting.FORBIDDEN_READ));
        hidden.add("/" + RubricFile.FOLDER + "**");
        String unit = "example-" + (index + 1);
        for (int ask = 1; ask <= Ballot.ASKS; ask++) {
            double costLeft = reserve();
            progress.accept(role + " scores " + rubric.examples().get(index).name());
            Assignment assignment = new Assignment(
                    role,
                    unit,
                    ask,
                    pool.secrets().redact(brief + (ask == 1 ? "" : Ballot.again(blind))),
                    Schemas.of(role).orElseThrow(),
                    settings.duration(Setting.TURN_TIMEOUT),
                    costLeft / settings.jobs());
            Answer answer = take(agent, assignment, new View(pool.start().tree(), "", hidden, List.of()));
            Optional<Ballot> ballot = Ballot.in(answer, blind);
            if (ballot.isPresent()) {
                return Optional.of(ballot.get().cards().getFirst());
            }
            complain(answer);
        }
        return Optional.empty();
    }

    private Answer take(Agent agent, Assignment assignment, View view) throws IOException {
        try (Workspace workspace = pool.lease(Pool.Use.AGENT, "")) {
            workspace.reset(view, false);
            Answer answer;
            try {
                answer = agent.work(assignment, workspace, new Watch());
            } finally {
                workspace.settle();
            }
            add(answer.usage());
            haltIfCancelled();
            // A refused key or a usage limit says nothing about the evaluator, and would meet every example.
            if (!answer.ending().spendsAttempt()) {
                answer.trouble().ifPresent(stop -> {
                    throw stop.reason().halt(pool.secrets().redact(stop.message()));
                });
            }
            return answer;
        }
    }

    /** Counts a turn, and returns the money that is left. */
    private synchronized double reserve() {
        haltIfCancelled();
        settings.budget().exhaustedBy(spent()).ifPresent(stop -> {
            throw new Halt(stop, List.of());
        });
        turns++;
        return settings.budget().cost() - usage.cost();
    }

    private synchronized void complain(Answer answer) {
        complaint = Words.line(pool.secrets().redact(answer.text()), 300);
    }

    /** The last answer that could not be read, or what went wrong with its turn. */
    synchronized String complaint() {
        return complaint;
    }

    private synchronized void add(Usage more) {
        usage = usage.plus(more);
    }

    synchronized Budget.Spent spent() {
        return new Budget.Spent(turns, System.currentTimeMillis() - began, usage);
    }

    private void haltIfCancelled() {
        if (pool.cancelled()) {
            throw Halt.cancelled();
        }
    }

    /** Ends a turn with which the budget runs out. */
    private final class Watch implements Agent.Observer {
        private volatile Usage soFar = Usage.NONE;

        @Override
        public void tool(String description, List<String> files, boolean succeeded) {}

        @Override
        public void spent(Usage now) {
            soFar = now;
        }

        @Override
        public boolean exhausted() {
            Budget.Spent before = Examiner.this.spent();
            return settings.budget()
                    .exhaustedBy(
                            new Budget.Spent(0, before.millis(), before.usage().plus(soFar)))
                    .isPresent();
        }
    }
}
