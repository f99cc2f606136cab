package dev.setpoint.service;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** Gives a run a new instruction, whether it is running or has ended. */
public record Steering(Host host, Front front) {

    private static final Pattern GO_ON = Pattern.compile(
            "(?i)\\W*(please )?(continue|go on|go ahead|keep going|carry on|proceed|resume|继续)( please)?\\W*");
    private static final Pattern DELIVER = Pattern.compile(
            "(?i)\\W*(please |now |then )*(make|open|create|raise|send) (it )?(an? |the )?(pr|pull request|merge request)( for (it|this))?( please)?\\W*");

    /** What became of an instruction. */
    public sealed interface Result {
        /** The run went on in this process, and has ended. */
        record Continued(RunState run) implements Result {}

        /** The run is as it was, or goes on elsewhere. */
        record Told(String message) implements Result {}
    }

    public Result steer(RunState run, String typed, Settings flags) throws IOException {
        if (typed.isBlank() || typed.length() > Replies.LONGEST) {
            throw Reason.USAGE.halt("Give the instruction in 1 to " + Replies.LONGEST
                    + " characters, as in: setpoint steer \"match on email too\"");
        }
        String text = new Secrets(host.environment()).redact(typed.strip());
        String id = run.folder().id();
        Runs runs = new Runs(host, front);
        Reason last = run.ended().map(end -> end.stop().reason()).orElse(Reason.CANCELLED);
        if (DELIVER.matcher(text).matches() && front.delegated()) {
            return new Result.Told(
                    "Nothing is reopened. Pushing is for the user to allow: once the run has converged, run `setpoint pr "
                            + id + "` in a shell.");
        }
        if (DELIVER.matcher(text).matches()) {
            new PullRequests(host, front).ask(run, flags.with(Setting.PR, true));
            // Had it converged just before it was asked, no other process would open the pull request.
            RunState now = new Archive(host).read(run.folder());
            return PullRequests.converged(now)
                    ? new Result.Continued(now)
                    : new Result.Told("Run " + id + " opens a pull request once it converges. Nothing is reopened.");
        }
        if (flags.has(Setting.PR) && run.folder().running()) {
            new PullRequests(host, front).ask(run, flags);
        }
        if (GO_ON.matcher(text).matches() || last == Reason.SUPERSEDED) {
            return run.folder().running()
                    ? new Result.Told("Run " + id + " is going on.")
                    : new Result.Continued(runs.resume(run, Verb.RESUME, "", flags));
        }
        if (last == Reason.PLAN_READY || last == Reason.SPEC_READY || last == Reason.QUESTION) {
            return new Result.Continued(runs.resume(run, Verb.ANSWER, text, flags));
        }
        if (run.settings().workflow().filter(workflow -> !workflow.changes()).isPresent()) {
            throw Reason.USAGE.halt(
                    "Run " + id + " changes no file, so there is nothing to steer. Start a run with that goal.");
        }
        Path letter = new Inbox(run.folder()).post(text, front.channel());
        while (Files.exists(letter) && run.folder().running() && !front.interrupted()) {
            LockSupport.parkNanos(20_000_000);
        }
        return Files.exists(letter)
                ? new Result.Continued(runs.resume(run, Verb.RESUME, "", flags))
                : new Result.Told(
                        "Run " + id
                                + " has the instruction. Every turn from now on is told, and the run won't converge until it is met.");
    }
}
