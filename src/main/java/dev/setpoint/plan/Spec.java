package dev.setpoint.plan;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown document that settles something before the plan. The user may edit it, so its text is all there is to it. */
public record Spec(String text) {
    private static final String ASSUMED = "Assumed: ";
    private static final Pattern HEADING = Pattern.compile("(#{1,6}) +(.*)");
    private static final Pattern BOOKKEEPING =
            Pattern.compile("(?i)metadata|clarity( breakdown| table)?|((full|condensed|interview) )?transcript\\b.*");

    static Spec titled(String kind, String goal) {
        return new Spec("# " + kind + ": " + Words.line(goal, 200) + "\n");
    }

    /** With one more section, unless that has nothing to say. */
    Spec with(String title, String body) {
        return body.isBlank() ? this : new Spec(text + "\n## " + title + "\n\n" + body.strip() + "\n");
    }

    Spec with(String title, List<String> items) {
        return with(
                title,
                items.stream()
                        .filter(item -> !item.isBlank())
                        .map(item -> "- " + item.strip().replaceAll("\\s+", " "))
                        .distinct()
                        .collect(joining("\n")));
    }

    /** Each is marked, since a role may be handed a few lines alone. */
    Spec assuming(Stream<String> assumptions) {
        return with(
                "Assumptions, which the user has not confirmed",
                assumptions.filter(it -> !it.isBlank()).map(it -> ASSUMED + it).toList());
    }

    public List<String> assumptions() {
        return text.lines()
                .filter(Spec::assumes)
                .map(line -> line.substring(line.indexOf(ASSUMED) + ASSUMED.length()))
                .distinct()
                .toList();
    }

    /** All but the assumptions, and the questions and proposals that the user's answers were to. */
    public String stated() {
        return text.lines().filter(line -> !assumes(line)).map(Spec::answer).collect(joining("\n"));
    }

    /** The user's part of a question with its answer; any other text whole. */
    public static String answer(String exchange) {
        int at = exchange.indexOf(Stop.ANSWERS);
        return at < 0 ? exchange : exchange.substring(at + Stop.ANSWERS.length());
    }

    private static boolean assumes(String line) {
        return line.stripLeading().startsWith("- " + ASSUMED);
    }

    /** What later roles are told: no scores, transcript or traces, and no heading that would pass for one of their brief's. */
    public String passedOn(String title) {
        StringBuilder kept = new StringBuilder();
        boolean fenced = false;
        int skippedLevel = 0;
        for (String line : text.replaceFirst("^# (Interview|Specification): .*", "")
                .lines()
                .toList()) {
            fenced ^= line.stripLeading().startsWith("```");
            Matcher heading = HEADING.matcher(line);
            boolean heads = !fenced && heading.matches();
            if (heads && (skippedLevel == 0 || heading.group(1).length() <= skippedLevel)) {
                skippedLevel = BOOKKEEPING.matcher(heading.group(2).strip()).matches()
                        ? heading.group(1).length()
                        : 0;
            }
            if (skippedLevel == 0) {
                kept.append(heads ? "#### " + heading.group(2) : Trace.bare(line))
                        .append('\n');
            }
        }
        return "### " + title + "\n\n" + kept.toString().strip();
    }
}
