package dev.setpoint.service;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.Lock;
import dev.setpoint.plan.Workflow;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Destination;
import dev.setpoint.workspace.Footing;
import dev.setpoint.workspace.Gh;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens a converged run's pull request, and brings it up to date. Nothing is pushed that has not passed as it is. */
public record PullRequests(Host host, Front front) {
    /** Finds whatever would keep a pull request from being opened, if one is asked for, before a turn is paid for. */
    void requirePossible(Store store, Start start, Settings settings) throws IOException {
        if (!settings.flag(Setting.PR)
                || !settings.workflow().map(Workflow::changes).orElse(true)) {
            return;
        }
        try {
            List<Footing> footings = Footing.ofUser(store, start);
            if (footings.isEmpty()) {
                throw Reason.REMOTE.halt(Proposal.NO_COMMIT);
            }
            Destination to = destination(store, start, settings);
            gh(store).find(to, to.branch());
            to.head().requireWritable(to.forkPoint(footings.getFirst().commit()));
        } catch (Halt halt) {
            Stop stop = halt.stop();
            throw stop.outcome() != Outcome.ERROR
                    ? halt
                    : stop.reason().halt(stop.message() + "\nTo go on without a pull request, give --no-pr.");
        }
    }

    /** Takes what {@code flags} say of the pull request, for whichever process sees the run converge. */
    void ask(RunState run, Settings flags) throws IOException {
        PullRequestFolder folder = folder(run);
        // The host continues its run at every step, which is too often to ask the remote.
        if (settings(run, folder).under(flags).flag(Setting.PR)
                && (flags.has(Setting.PR) || run.hostTurn().isEmpty())) {
            Store store = new Archive(host).store(run);
            requirePossible(
                    store, run.request().start(), settings(run, folder, store).under(flags));
        }
        folder.ask(flags);
    }

    /** The URL of the run's pull request, if it has one. */
    public Optional<String> url(RunState run) throws IOException {
        return folder(run).pushes().stream()
                .map(PullRequestFolder.Push::url)
                .filter(url -> !url.isEmpty())
                .findFirst();
    }

    /** The file that {@link #url} reads. */
    public Path pushes(RunState run) throws IOException {
        return folder(run).pushesFile();
    }

    /** Call it once a run has ended. Returns the run's own ending, or why the pull request that was due could not be opened. */
    public Stop settle(RunState run) throws IOException {
        Stop stop = run.ended().orElseThrow().stop();
        PullRequestFolder folder = folder(run);
        if (!converged(run)
                || !settings(run, folder).flag(Setting.PR)
                || folder.pushes().stream()
                        .limit(1)
                        .anyMatch(push ->
                                push.ended() == ending(run) && !push.url().isEmpty())) {
            return stop;
        }
        if (idle(run)) {
            tell(run, "Nothing changed, so there is no pull request to open.");
            return stop;
        }
        Stop trouble;
        try {
            open(run, Settings.none());
            return stop;
        } catch (Halt halt) {
            trouble = halt.stop();
        } catch (IOException | UncheckedIOException e) {
            trouble = front.interrupted() ? Stop.CANCELLED : Disk.trouble(e);
        }
        return new Stop(trouble.reason(), "The run converged, but its pull request is not done. " + trouble.message());
    }

    private static boolean idle(RunState run) {
        return run.work().equals(run.request().start().tree());
    }

    private static long ending(RunState run) {
        return run.ended().orElseThrow().at();
    }

    static boolean converged(RunState run) {
        return run.ended()
                .filter(end -> end.stop().outcome() == Outcome.CONVERGED)
                .isPresent();
    }

    public void open(RunState run, Settings flags) throws IOException {
        if (!converged(run)) {
            throw Reason.USAGE.halt("Run " + run.folder().id() + " has not converged, so its work is not verified."
                    + " `setpoint resume --pr` goes on, and opens the pull request once it has.");
        }
        if (idle(run)) {
            throw Reason.USAGE.halt(
                    "Run " + run.folder().id()
                            + " changed nothing, so it has no pull request to open. Name another run; `setpoint status --all` lists them.");
        }
        Store store = new Archive(host).store(run);
        List<String> strangers = Hosting.strangers(run, store);
        if (!strangers.isEmpty()) {
            throw Reason.ENTANGLED.halt(
                    "Nothing was pushed: the work was done in your checkout, and these files in it may be your own: "
                            + String.join(", ", strangers)
                            + ". If they belong in the pull request, `git add` them and ask again; if not, steer the run to leave them out.");
        }
        PullRequestFolder folder = folder(run);
        Lock lock = folder.lock(front);
        try (lock) {
            Settings settings = settings(run, folder, store).under(flags);
            working(run, "asking the remote");
            Destination to = destination(store, run.request().start(), settings);
            Map<String, String> tips = to.head().branches().tips();
            // A branch named just "setpoint" rules out every name below it.
            String branch = (tips.containsKey("setpoint") ? "setpoint-" : "setpoint/")
                    + folder.first().id();
            Gh gh = gh(store);
            Optional<Gh.PullRequest> existing = gh.find(to, branch);
            existing.filter(found -> !found.state().equals("open")).ifPresent(found -> {
                throw Reason.GITHUB.halt("Nothing was pushed: the run's pull request, " + found.url() + ", is "
                        + found.state() + ". " + (found.state().equals("merged") ? "Pull" : "Reopen it, or pull")
                        + " the base branch and start a new run.");
            });

            Proposal proposal = propose(run, store, folder, to, branch, tips.get(branch));
            List<String> others = to.lacking(proposal.ground());
            PullRequestPage page = new PullRequestPage(run, proposal, new Secrets(host.environment()));
            String body = page.body(existing.map(Gh.PullRequest::body).orElse(""), others);
            if (!others.isEmpty()) {
                tell(
                        run,
                        "The pull request also holds " + Words.count(others.size(), "commit") + " of yours that "
                                + to.name() + " lacks: " + Words.some(others) + ".");
            }

            working(run, "pushing to " + to.head().name());
            folder.ask(flags);
            folder.record(
                    new PullRequestFolder.Push(proposal.commit(), run.work(), proposal.ground(), ending(run), ""));
            to.head().push(proposal.commit(), branch);
            String url;
            if (existing.isPresent()) {
                url = existing.get().url();
                gh.edit(to, url, body, flags.has(Setting.PR_BASE));
            } else {
                url = gh.create(to, branch, page.title(), body, settings.flag(Setting.PR_DRAFT));
            }
            folder.record(
                    new PullRequestFolder.Push(proposal.commit(), run.work(), proposal.ground(), ending(run), url));
            tell(
                    run,
                    (existing.isPresent() ? "Updated the pull request" : "Opened a pull request into " + to.name())
                            + " from " + to.head().name() + "/" + branch + "."
                            + (run.request().start().uncommitted() ? " Your uncommitted work is not in it." : "")
                            + (proposal.again().isPresent() ? " Its own tree was measured, and passes." : ""));
        }
    }

    /** {@code tip} is where the remote has {@code branch}, if it has. */
    private Proposal propose(
            RunState run, Store store, PullRequestFolder folder, Destination to, String branch, @Nullable String tip)
            throws IOException {
        Proposal.Maker maker =
                new Proposal.Maker(run, store, new Verification(host, front, label -> working(run, label)));
        if (tip == null) {
            return maker.first();
        }
        to.head().fetch(branch, tip);
        for (PullRequestFolder.Push push : folder.pushes()) {
            if (Footing.leadsTo(store, push.commit(), tip)) {
                return maker.next(push, tip, to);
            }
        }
        Proposal proposal = maker.first();
        if (!Footing.leadsTo(store, tip, proposal.commit())) {
            throw Reason.REMOTE.halt(
                    "Nothing was pushed: someone else has written " + to.head().name() + "/" + branch
                            + ", and their commits would be lost. Check that branch out and start a run on it, or delete it.");
        }
        return proposal;
    }

    private static Destination destination(Store store, Start start, Settings settings) throws IOException {
        return Destination.find(store, start, settings.text(Setting.PR_REMOTE), settings.text(Setting.PR_BASE));
    }

    private Settings settings(RunState run, PullRequestFolder folder, Store store) throws IOException {
        return SettingsFile.ofUser(host, store.checkout().root()).under(settings(run, folder));
    }

    private static Settings settings(RunState run, PullRequestFolder folder) throws IOException {
        return run.settings().under(folder.asked());
    }

    private PullRequestFolder folder(RunState run) throws IOException {
        return PullRequestFolder.of(run, new Archive(host));
    }

    private Gh gh(Store store) {
        return new Gh(new Host(host.environment(), store.checkout().root()), front::interrupted);
    }

    private void working(RunState run, String label) {
        front.show(run.folder(), new Event.Began(System.currentTimeMillis(), "pr", "", label));
    }

    private void tell(RunState run, String text) {
        Note notice = new Note.Notice(text);
        front.show(run.folder(), new Event.Noted(System.currentTimeMillis(), "pr", notice.kind(), Json.tree(notice)));
    }
}
