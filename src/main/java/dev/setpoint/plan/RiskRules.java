package dev.setpoint.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Feedforward: each unit of a full plan foresees what is likeliest to go wrong. */
final class RiskRules {
    private static final int MOST = 2;
    private static final Pattern EVASION = Pattern.compile(
            "\\W*+(?:none|nothing|n/?a|tbd|not applicable|no(?: \\w+)? risks?|无|无风险|没有)?"
                    + "(?: (?:known|identified|expected|foreseen|needed))?\\W*+",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

    private final List<Violation> found = new ArrayList<>();

    private RiskRules() {}

    static List<Violation> violations(Draft draft) {
        RiskRules rules = new RiskRules();
        if (draft.isFull()) {
            for (Subgoal leaf : draft.graph().leaves()) {
                rules.someRisk(leaf);
                rules.fewRisks(leaf);
                rules.checkpoints(leaf);
            }
        }
        return rules.found;
    }

    private static boolean concrete(String text) {
        return !EVASION.matcher(text).matches();
    }

    private void someRisk(Subgoal leaf) {
        if (leaf.risks().stream().noneMatch(risk -> concrete(risk.risk()) && concrete(risk.prevention()))) {
            found.add(
                    Violation.of(
                            "no-risk",
                            leaf,
                            "has no concrete risk with a prevention. Name what is likeliest to go wrong, and how to prevent it."));
        }
    }

    private void fewRisks(Subgoal leaf) {
        if (leaf.risks().size() > MOST) {
            found.add(Violation.of(
                    "risk-count",
                    leaf,
                    "has " + leaf.risks().size() + " risks; the limit is " + MOST + ". Keep the likeliest."));
        }
    }

    private void checkpoints(Subgoal leaf) {
        for (Subgoal.Risk risk : leaf.risks()) {
            if (risk.high() && !concrete(risk.checkpoint())) {
                found.add(Violation.of(
                        "no-checkpoint",
                        leaf,
                        "has no checkpoint for the high risk " + Violation.quoted(risk.risk())
                                + ". Say in `checkpoint` what to verify on the way."));
            }
        }
    }
}
