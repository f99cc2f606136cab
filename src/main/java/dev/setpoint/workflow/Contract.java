package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.brief.ContractBrief;
import dev.setpoint.brief.Packet;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The loop in which the executor says what "done" is for a feature and the evaluator agrees, before any of it is built. */
final class Contract extends Steered<List<String>> {
    private static final int CAP = 3;
    private static final int MOST_TERMS = 20;
    private static final String CRITERION = "the executor and the evaluator agree on what done is";
    private static final Pattern TERM =
            Pattern.compile("(?m)^(?:[-*] |\\d+\\. )?(?:\\*\\*)?DONE:(?:\\*\\*)?[ \\t]*(\\S.*)");

    private final Subgoal unit;
    private final Packet packet;
    private final View view;

    Contract(Context context, String key, Subgoal unit, Packet packet, String base) {
        super(context, key, "contract");
        this.unit = unit;
        this.packet = packet;
        this.view = context.view(base, base);
    }

    /** What the evaluator will try. A contract only adds to the plan's criteria, so neither side can bargain one away. */
    Proof agree() throws IOException {
        List<String> terms = context.has(Piece.SPRINTS)
                ? Loop.ofRounds(CAP).run(this, Observation.none(List.of()), 0).state()
                : List.of();
        List<Proof.Claim> claims = new ArrayList<>();
        for (String text : Stream.concat(planned().stream(), terms.stream()).toList()) {
            claims.add(Proof.Claim.judged(unit.criterionId(claims.size()), text));
        }
        if (context.has(Piece.SPRINTS)) {
            context.save(
                    "contract-" + unit.id() + ".md",
                    claims.stream()
                            .map(claim -> "- " + claim.text() + "\n")
                            .collect(joining("", "# " + Words.line(unit.goal(), 200) + "\n\n", "")));
        }
        return Proof.of(claims);
    }

    @Override
    String expected() {
        return CRITERION;
    }

    @Override
    Observation<List<String>> act(int number, Observation<List<String>> from, Observation<List<String>> last)
            throws IOException {
        String step = key + "/" + number;
        Answer said = context.steps()
                .turn(
                        call(step, Assignment.EXECUTOR, unit.id(), number, view),
                        steers -> new ContractBrief(guided(packet, steers), planned(), last.state())
                                .proposing(last.findings()))
                .answer();
        Stop trouble = said.trouble().orElse(null);
        if (trouble != null) {
            return counted(last.state(), 0, "no proposal", List.of(Reply.fault("the turn ended without one")), trouble);
        }
        List<String> terms = TERM.matcher(said.text())
                .results()
                .map(term -> Words.line(term.group(1), 500))
                .distinct()
                .filter(term -> !planned().contains(term))
                .limit(MOST_TERMS)
                .toList();
        Verdict verdict = Verdict.of(
                context,
                call(step + "/review", Assignment.EVALUATOR, unit.id(), number, view),
                CRITERION,
                "the contract for " + unit.id(),
                steers -> new ContractBrief(guided(packet, steers), planned(), terms).reviewing(),
                List.of(),
                UnaryOperator.identity());
        return counted(
                terms,
                1,
                "a contract of " + Words.count(planned().size() + terms.size(), "term"),
                verdict.objections(),
                null);
    }

    private List<String> planned() {
        return unit.criteria().stream().map(Criterion::text).toList();
    }
}
