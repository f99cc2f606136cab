package dev.setpoint.brief;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One brief being laid out. Its template opens with the role's identity and rules and closes with them again; the
 * sections go between. To fit the budget, the sections that can be looked up elsewhere shrink.
 */
final class Sheet {
    private static final List<Double> SHARES = List.of(1.0, 0.5, 0.25, 0.1, 0.0);

    private final String template;
    private final int budget;
    private final List<Function<Double, String>> sections = new ArrayList<>();

    Sheet(String template, int budget) {
        this.template = template;
        this.budget = budget;
    }

    /** A section that is never cut. With nothing to say, it is left out. */
    Sheet say(String title, String body) {
        return shrinking(title, share -> body);
    }

    Sheet list(String title, List<String> items) {
        return say(title, bullets(items));
    }

    /** Someone else's text, of which at most {@code most} characters are shown. */
    Sheet quote(String title, String text, int most) {
        return shrinking(title, share -> {
            int room = (int) (most * share);
            return quoted(Words.head(text, room))
                    + (text.length() > room ? "\n\nIt is cut here; read the rest in the files." : "");
        });
    }

    /** A section that is asked for a share of its full length. */
    Sheet shrinking(String title, Function<Double, String> body) {
        sections.add(
                body.andThen(text -> text.isBlank() ? "" : "\n## " + title + "\n\n" + text.stripTrailing() + "\n"));
        return this;
    }

    String render() {
        String text = "";
        for (double share : SHARES) {
            text = Template.render(
                    template,
                    Map.of(
                            "body",
                            sections.stream()
                                    .map(section -> section.apply(share))
                                    .collect(joining())));
            if (Tokens.fit(text, budget)) {
                return text;
            }
        }
        throw Reason.USAGE.halt(
                "The " + template + "'s brief needs " + Tokens.count(text) + " tokens, and may have " + budget
                        + ", a fifth of the model's window. Split or shorten the goal or the document, or set context_window to the model's real window.");
    }

    static String bullets(List<String> items) {
        return items.stream()
                .map(item -> "- " + item.strip().replace("\n", "\n  "))
                .collect(joining("\n"));
    }

    /** Indented, so that no line of someone else's text can pass for a heading or an answer keyword. */
    static String quoted(String text) {
        return text.strip().lines().map(line -> ("    " + line).stripTrailing()).collect(joining("\n"));
    }
}
