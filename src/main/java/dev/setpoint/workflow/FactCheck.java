package dev.setpoint.workflow;

import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Rubric;
import dev.setpoint.sensor.Reading;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks what a reviewer's findings claim about the judged tree, and marks each with what came of that. */
final class FactCheck {
    private static final int MOST_COMMANDS = 5;
    private static final int LONGEST_COMMAND = 2000;
    private static final int MOST_OUTPUT = 1000;
    private static final Duration MOST_TIME = Duration.ofMinutes(2);
    private static final Pattern WITH_LINE = Pattern.compile("(.+?):(\\d{1,9})(?:[:-]\\d+)?");

    private final Context context;
    private final Call call;
    private final String criterion;
    private final String tree;
    private final List<String> commands = new ArrayList<>();

    /** For one verdict, with all its samples. */
    FactCheck(Context context, Call call, String criterion) throws IOException {
        this.context = context;
        this.call = call;
        this.criterion = criterion;
        this.tree = call.view().shown(context.store());
    }

    private record Outcome(String mark, String detail) {}

    Finding of(Ballot.Point point) throws IOException {
        Matcher joined = WITH_LINE.matcher(point.file());
        String file = inTree(joined.matches() ? joined.group(1) : point.file());
        int line = point.line() == 0 && joined.matches() ? Integer.parseInt(joined.group(2)) : point.line();
        List<String> marks = new ArrayList<>();
        if (!file.isEmpty()) {
            marks.add(exists(file, line) ? "located" : "place doesn't exist");
        }
        String detail = "";
        if (!point.reproduce().isEmpty()) {
            Outcome outcome = reproduce(point.reproduce());
            marks.add(outcome.mark());
            detail = outcome.detail();
        }
        return Finding.of(
                        Finding.Kind.REJECTED,
                        Finding.REVIEWER + " objects ["
                                + (marks.isEmpty() ? "neither place nor command" : String.join(", ", marks)) + "]",
                        point.message(),
                        criterion)
                .at(Words.line(file, 300), Math.max(0, line))
                .showing(detail);
    }

    /** Reviewers also name a file by its whole path, or as a diff does. */
    private String inTree(String given) throws IOException {
        String path = given.replaceFirst(
                "^(\\./|" + Pattern.quote(context.request().checkout() + "/") + "|"
                        + Pattern.quote(context.store().folder() + "/workspaces/") + "[^/]+/files/)",
                "");
        String plain = path.replaceFirst("^[ab]/", "");
        return !exists(path, 0) && exists(plain, 0) ? plain : path;
    }

    /** Line 0 is the file, or the folder, as a whole. */
    private boolean exists(String path, int line) throws IOException {
        Set<String> files = context.store().files(tree).keySet();
        if (line == 0) {
            String folder = path.endsWith("/") ? path : path + "/";
            return files.contains(path) || files.stream().anyMatch(file -> file.startsWith(folder));
        }
        return line > 0 && line <= context.store().text(tree, path).lines().count();
    }

    private Outcome reproduce(String command) throws IOException {
        // A measurement puts the user's keys in place of their marks, which is for the user's own commands.
        if (command.length() > LONGEST_COMMAND || command.contains("\0") || command.contains("[secret")) {
            return new Outcome("command not run", "");
        }
        if (!commands.contains(command)) {
            if (commands.size() == MOST_COMMANDS) {
                return new Outcome("command not run", shown("$ " + command));
            }
            commands.add(command);
        }
        Reading reading = context.steps()
                .measure(
                        call.key() + "/reproduce-" + (commands.indexOf(command) + 1),
                        tree,
                        new Check(command, "", Check.Duty.ANALYSIS),
                        Collections.min(List.of(MOST_TIME, context.settings().duration(Setting.CHECK_TIMEOUT))),
                        true);
        boolean exited = reading.end() == Reading.End.EXITED;
        return new Outcome(
                exited && reading.exit() != 0 ? "reproduced" : "not reproduced",
                shown("$ " + command + "\n" + Words.tail(reading.output(), MOST_OUTPUT) + "\n("
                        + (exited ? "exit " + reading.exit() : reading.summary()) + ")"));
    }

    /** A command, or what it prints, may quote a held-out test. Only those tests' author may see that. */
    private String shown(String detail) {
        return context.holdsOut() && !Rubric.authorFor(call.role()).equals(Assignment.QA) ? "" : detail;
    }
}
