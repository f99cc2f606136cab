package dev.setpoint.service;

import static java.util.Objects.requireNonNullElse;

import dev.setpoint.control.Reason;
import dev.setpoint.workflow.Request;
import dev.setpoint.workspace.Gh;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A goal that is given as an issue's URL. A run records it as the issue's title and text, then this reference, by which it
 * is known again however the issue has been edited.
 *
 * @param words what the user typed after the URL
 */
record IssueGoal(String url, String words) {
    private static final String REFERENCE = "\n\nThis goal is the issue ";

    /** An issue that a goal only cites, further in, is not one to close. */
    private static final Pattern TYPED = Pattern.compile(
            "(?is)(?:(?:please|fix|close|resolve|solve|implement|address|do|work on|the|this|issue|bug):?\\s+){0,4}"
                    + "<?(https?://[\\w.:-]+/[\\w.-]+/[\\w.-]+/issues/\\d+)/?(?:[?#][^\\s>]*)?>?[.,:;]?(?:\\s+(.*))?");

    /** A comment doesn't show on the issue's page, so the user hasn't read it. In code it does show. */
    private static final Pattern CODE_OR_COMMENT =
            Pattern.compile("(?s)(```.*?(?:```|\\z)|`[^`\n]*`)|<!--.*?(?:-->|\\z)");

    static Optional<IssueGoal> typed(String goal) {
        return Optional.of(TYPED.matcher(goal))
                .filter(Matcher::matches)
                .map(parts -> new IssueGoal(parts.group(1), requireNonNullElse(parts.group(2), "")));
    }

    /** The URL of the issue that a recorded goal was taken from. */
    static Optional<String> source(String recorded) {
        int at = recorded.lastIndexOf(REFERENCE);
        return at < 0
                ? Optional.empty()
                : typed(recorded.substring(at + REFERENCE.length())).map(IssueGoal::url);
    }

    /** Whether {@code goal}, as typed, asks for what a run has recorded. */
    static boolean repeats(String goal, String recorded) {
        return typed(goal).map(issue -> recorded.endsWith(issue.reference())).orElse(recorded.equals(goal));
    }

    /** What a new run records: {@code request}, with the issue in place of its URL. */
    static Request read(Request request, Host host, Front front) throws IOException {
        Optional<IssueGoal> typed = typed(request.goal());
        if (typed.isEmpty()) {
            return request;
        }
        Gh.Issue issue = new Gh(host, front::interrupted).issue(typed.get().url);
        String shown = CODE_OR_COMMENT.matcher(issue.body()).replaceAll("$1");
        String whole = Output.printable(issue.title() + "\n\n" + shown.strip()).strip();
        if (whole.length() + typed.get().reference().length() > Opening.LONGEST_GOAL) {
            throw Reason.USAGE.halt("The issue " + typed.get().url + " has " + whole.length()
                    + " characters, and a goal at most " + Opening.LONGEST_GOAL
                    + ". Shorten it, for instance by moving logs to a comment, or say the goal in your own words.");
        }
        return request.toward(
                new Secrets(host.environment()).redact(whole) + typed.get().reference());
    }

    private String reference() {
        return REFERENCE + url + (words.isEmpty() ? "" : "\nThe user adds: " + words);
    }
}
