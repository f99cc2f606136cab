package dev.setpoint.plan;

import dev.setpoint.control.Reason;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a goal asks for, as far as its words show. In doubt it asks for something to be built. */
public enum Intent {
    PLAN_REVIEW(
            "(review|critique|evaluate|assess|look over) (my|our|this|the) ([\\w-]+ )?(plan|proposal|design|rfc)"
                    + "(\\W*$|[:,]| (in|at|for|below|and tell)\\b)|(review|critique) \\S*plan\\S*\\.\\w+|(评审|审查).{0,6}(计划|方案)",
            "a plan to be reviewed. Use: setpoint plan --review FILE"),
    BRAINSTORM(
            "(let['’]?s |help me )?(brainstorm|think (about|through)|explore (some |the |our )?(options|ideas))\\b"
                    + "|(give me|suggest) (some |a few )?(ideas|options)\\b|what (are|would be) (some|the|my|our) (options|ideas|ways)\\b"
                    + "|what (should|could) (i|we)\\b|头脑风暴",
            "ideas. To sharpen one, use: setpoint interview GOAL. To weigh options, use: setpoint plan GOAL"),
    EXPLANATION(
            "(?!.*\\bin (the |a )?(readme|docs|documentation|comments?|error messages?)\\b)"
                    + "(explain|describe (how|what|why)|tell me (how|what|why|about)|walk me through|help me understand"
                    + "|(what|why|where) (is|are|does|do)|how (does|is|are))\\b|解释|为什么|什么是",
            "an explanation. Ask your agent itself, as in: claude \"...\" or codex \"...\""),
    SMALL_FIX("(fix|mend|correct|rename|bump)\\b|修复|修正", ""),
    BUILD("", "");

    private static final int FEW_WORDS = 15;
    private static final Pattern FORCED = Pattern.compile("(?is)(force:|!)\\s*(\\S.*)");
    private static final Pattern WORD = Pattern.compile("\\p{IsHan}{1,2}|[\\p{L}\\p{N}&&\\P{IsHan}][^\\s\\p{IsHan}]*+");
    private static final Pattern ALSO_WORK = Pattern.compile(
            "(?im)(^|[.,;:?] +|\\b(and|then) +)(please )?(build|implement|add|fix|write|create|make|change|update|refactor|document|remove|apply|carry)\\b"
                    + "|(并|然后)(实现|修复|添加|构建)");

    private final String opening;
    private final String instead;

    Intent(String opening, String instead) {
        this.opening = opening;
        this.instead = instead;
    }

    public static Intent of(String goal) {
        if (ALSO_WORK.matcher(goal).results().anyMatch(match -> match.start() > 0)) {
            return BUILD;
        }
        return Stream.of(values())
                .filter(intent -> Pattern.compile("(?i)\\s*(please |(can|could) you |请)*+(" + intent.opening + ")")
                        .matcher(goal)
                        .lookingAt())
                .filter(intent -> intent != SMALL_FIX
                        || (brief(goal) && !goal.matches("(?is).*\\b(all|every|everything|and)\\b.*")))
                .findFirst()
                .orElseThrow();
    }

    /** The goal without the prefix that forces it through. Halts if it has none, and asks for no change. */
    public static String admitted(String goal) {
        Matcher forced = FORCED.matcher(goal);
        if (forced.matches()) {
            // The mark in "!important" is part of the word.
            return goal.matches("(?s)!\\w.*") && of(forced.group(2)).instead.isEmpty() ? goal : forced.group(2);
        }
        String instead = of(goal).instead;
        if (!instead.isEmpty()) {
            throw Reason.USAGE.halt("This workflow builds things, and the goal asks only for " + instead
                    + "\nTo run it anyway, start the goal with \"force:\".");
        }
        return goal;
    }

    /** Whether a goal has few words, and no anchor among them: a path, an identifier, quoted text or an issue. */
    public static boolean vague(String goal) {
        return brief(goal)
                && !goal.matches("(?s).*#\\d.*")
                && Literals.lost(goal, Plan.of(List.of())).stream().allMatch(literal -> literal.matches("\\d[\\d.,]*"));
    }

    private static boolean brief(String goal) {
        return WORD.matcher(goal).results().limit(FEW_WORDS + 1).count() <= FEW_WORDS;
    }
}
