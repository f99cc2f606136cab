package dev.setpoint.service;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.plan.Plan;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workflow.HostTurn;
import dev.setpoint.workflow.Interview;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Request;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts, continues and cancels runs. */
public record Runs(Host host, Front front) {
    /** Starts a run, or continues the unfinished one with this goal. Returns when it has ended. */
    public RunState start(Order order, Settings flags) throws IOException {
        Opening opening = Opening.of(host, order, flags);
        Store store = opening.store();
        Optional<RunState> unfinished = order.fresh() ? Optional.empty() : opening.unfinished(flags);
        if (unfinished.isPresent()) {
            boolean planned = unfinished
                    .get()
                    .ended()
                    .filter(end -> end.stop().reason() == Reason.PLAN_READY)
                    .isPresent();
            Settings recorded = unfinished.get().settings();
            // To repeat the goal is not to take an interview's proposal.
            boolean asks =
                    Interview.question(unfinished.get()).isPresent() && recorded.sameCourse(recorded.under(flags));
            return asks || (order.planOnly() && planned)
                    ? Conversation.carryOn(this, unfinished.get())
                    : resume(unfinished.get(), Verb.RESUME, "", flags.without(Setting.WORKFLOW));
        }
        opening.requireStartable();
        new PullRequests(host, front).requirePossible(store, opening.request().start(), opening.settings());
        Request request = IssueGoal.read(opening.request(), host, front);
        Means means = means(opening.settings(), store, request.start(), false);
        List<String> notices = new ArrayList<>();
        Optional<String> offer = new Casting(host, store.checkout()).offer(means.settings, means.cast);
        if (offer.isPresent()
                && front.consent("Reviews can be cross-checked by " + offer.get()
                        + ", which would send your code to a second vendor. Allow that?")) {
            means = means(means.settings.with(Setting.SECOND_MODEL, offer.get()), store, request.start(), false);
        } else {
            offer.ifPresent(client -> notices.add("No second model cross-checks the reviews. To let " + client
                    + " see the code too, pass --second-model " + client + "."));
        }
        notices.add(0, means.notice());
        if (new Archive(host).of(store.checkout()).isEmpty() && !means.cast.hosted() && !means.settings.onWorkers()) {
            notices.add("The agent and the checks can use the network, localhost included."
                    + (means.sandbox instanceof Sandbox.None
                            ? ""
                            : " Your credentials, .env files and host sockets are hidden from them."));
        }
        Plan plan = opening.request().plan();
        if (plan != null && plan.units().size() > means.settings.count(Setting.MAX_TURNS)) {
            notices.add(
                    "The plan has more units than the budget has turns, so the run will stop on the way. `resume --max-turns` raises it.");
        }
        if (opening.request().start().uncommitted()
                && !store.files(opening.request().start().tree()).isEmpty()) {
            notices.add("Your uncommitted work is part of the starting point.");
        }
        return Conversation.carryOn(this, open(store, request, means, notices, null));
    }

    /** Gives a run the person's reply, and continues it. Returns when it, or the successor that it needed, has ended. */
    public RunState resume(RunState found, Verb verb, String text, Settings flags) throws IOException {
        return Conversation.carryOn(this, goOn(found, verb, text, flags, null));
    }

    /** Ends the host's step in hand with {@code answer}, and continues the run. */
    public RunState submit(RunState found, String answer) throws IOException {
        return goOn(found, Verb.RESUME, "", Settings.none(), answer);
    }

    /** The step in hand, which must be the one of that key, if one is named. */
    public static HostTurn requireHostTurn(RunState run, String key) {
        return run.hostTurn()
                .filter(step -> key.isEmpty() || key.equals(step.key()))
                .orElseThrow(() -> Reason.USAGE.halt(
                        "Run " + run.folder().id() + " has no step " + (key.isEmpty() ? "" : key + " ")
                                + "for your agent now. `setpoint next` says what it needs."));
    }

    private RunState goOn(RunState found, Verb verb, String text, Settings flags, @Nullable String answer)
            throws IOException {
        Archive archive = new Archive(host);
        Store store = archive.store(found);
        Secrets secrets = new Secrets(host.environment());
        try (Session session = new Session(store, found.folder(), front, List.of())) {
            RunState run = session.state();
            List<Event.Replied> replies = Replies.to(run, verb, secrets.redact(text), front.channel());
            HostTurn step = answer == null
                    ? null
                    : requireHostTurn(run, requireHostTurn(found, "").key());
            if (step != null) {
                Hosting.requireAsJudged(run, step, store);
            }
            Inbox inbox = new Inbox(run.folder());
            Reason last = run.ended().map(end -> end.stop().reason()).orElse(Reason.CANCELLED);
            if (last == Reason.SUPERSEDED) {
                throw Reason.USAGE.halt(run.ended().orElseThrow().stop().message() + " Resume that one.");
            }
            new PullRequests(host, front).ask(run, flags);
            Settings recorded = run.settings()
                    .regranted(SettingsFile.ofUser(host, store.checkout().root()));
            Settings settings = recorded.under(flags);
            boolean sameCourse = recorded.sameCourse(settings);
            boolean onlyWaits =
                    replies.isEmpty() && (last == Reason.QUESTION || (last == Reason.NEEDS_APPROVAL && sameCourse));
            if ((last.outcome() == Outcome.CONVERGED || onlyWaits) && inbox.empty()) {
                return run;
            }
            Means means =
                    means(settings.map(secrets::restore), store, run.request().start(), run.readCheckout());
            boolean replays =
                    sameCourse && run.opened().build().equals(Build.current().id());
            boolean abandons = Outsourcing.outstanding(run)
                    && !(replays
                            && means.settings.onWorkers()
                            && Stream.of(Setting.TEMPORAL, Setting.NAMESPACE, Setting.STORE)
                                    .allMatch(place -> recorded.text(place).equals(means.settings.text(place))));
            session.resume(means.settings.map(secrets::redact));
            if (abandons) {
                session.recall(recorded);
            }
            if (step != null) {
                session.submit(step, requireNonNull(answer), secrets);
            }
            inbox.collect(session.journal());
            replies.forEach(session.journal()::append);
            if (replays) {
                archive.enter(store.checkout(), run.folder());
                session.drive(means.settings, means.cast, means.sandbox);
                return run;
            }
            String why = sameCourse ? "another build of Setpoint" : "other rules";
            return open(
                    store,
                    Succession.request(run, session.journal(), secrets),
                    means,
                    List.of(
                            means.notice(),
                            "Going on from run " + run.folder().id() + ", which was made under " + why + "."),
                    session);
        }
    }

    private RunState open(
            Store store, Request request, Means means, List<String> notices, @Nullable Session predecessor)
            throws IOException {
        Archive archive = new Archive(host);
        RunFolder folder = archive.create(request.goal());
        JsonNode recorded =
                means.settings.map(new Secrets(host.environment())::redact).values();
        try (Session session = new Session(
                store,
                folder,
                front,
                List.of(new Event.Opened(
                        System.currentTimeMillis(),
                        Journal.FORMAT,
                        Build.current().id(),
                        Json.tree(request),
                        recorded)))) {
            if (predecessor != null) {
                Succession.handOver(predecessor.state(), predecessor.journal(), session.journal());
            }
            archive.enter(store.checkout(), folder);
            if (predecessor != null) {
                predecessor.end(
                        new Stop(Reason.SUPERSEDED, "Run " + folder.id() + " took over from this one."), List.of());
            }
            for (int i = 0; i < notices.size(); i++) {
                Note notice = new Note.Notice(notices.get(i));
                session.journal().note("notice/" + i, notice.kind(), notice);
            }
            session.drive(means.settings, means.cast, means.sandbox);
            return session.state();
        }
    }

    /** Stops a run, keeping its work. A run that has already finished is left as it is. */
    public RunState cancel(RunState found) throws IOException {
        RunFolder folder = found.folder();
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (folder.running() && System.nanoTime() - deadline < 0) {
            Disk.write(folder.cancelRequest(), "");
            LockSupport.parkNanos(50_000_000);
        }
        try (Session session = new Session(new Archive(host).store(found), folder, front, List.of())) {
            RunState run = session.state();
            boolean outstanding = Outsourcing.outstanding(run);
            if (outstanding
                    || run.ended()
                            .filter(end -> end.stop().outcome() != Outcome.WAITING)
                            .isEmpty()) {
                session.resume(run.settings());
                if (outstanding) {
                    session.recall(run.settings());
                }
                session.conclude(Stop.CANCELLED, List.of());
            }
            return run;
        }
    }

    /** Deletes this repository's idle workspaces and kept readings, having first saved any work that only they hold. */
    public int clean() throws IOException {
        Archive archive = new Archive(host);
        Store store = new Store(host, Checkout.find(host));
        for (String id : Pool.claimants(store)) {
            RunFolder folder = archive.folder(id);
            if (Files.exists(folder.journal()) && !folder.running()) {
                try (Session session = new Session(store, folder, front, List.of())) {
                    Optional<Event.Ended> ended = session.state().ended();
                    session.resume(session.state().settings());
                    session.end(
                            ended.map(Event.Ended::stop)
                                    .orElse(new Stop(Reason.CANCELLED, "Interrupted; its work was saved.")),
                            ended.map(Event.Ended::waits).orElse(List.of()));
                }
            }
        }
        Disk.delete(store.folder().resolve("readings"));
        return Pool.clean(store);
    }

    /** Deletes what this repository's runs have left in the workers' stores. Returns how many refs. */
    public int cleanStores() throws IOException {
        return new Outsourcing(new Store(host, Checkout.find(host))).clean();
    }

    /** What a run works with. Its settings record the agent that was found, and any consent that was given. */
    private record Means(Settings settings, Cast cast, Sandbox sandbox, String notice) {
        Means(Settings settings, Cast cast, Sandbox sandbox) {
            this(settings, cast, sandbox, notice(settings, cast, sandbox));
        }

        private static String notice(Settings settings, Cast cast, Sandbox sandbox) {
            boolean capped = settings.has(Setting.MAX_TOKENS);
            return "Agent: " + cast.name() + ". Sandbox: " + sandbox.name() + "."
                    + (settings.text(Setting.TEMPORAL).isEmpty() ? "" : " In host mode no step goes to a worker.")
                    + (cast.priced() || cast.hosted()
                            ? ""
                            : " This agent's price is unknown, so --max-cost can't bind; "
                                    + (!settings.text(Setting.AGENT_CMD).isEmpty()
                                                    || settings.text(Setting.AGENT)
                                                            .matches("(?s)opencode|acp:.*")
                                            ? "--max-turns and --max-time do."
                                            : "a cap of "
                                                    + (capped
                                                            ? settings.budget().tokens()
                                                            : Budget.UNPRICED_TOKENS) + " tokens does."));
        }
    }

    private Means means(Settings asked, Store store, Start start, boolean hosted) throws IOException {
        // The notify command is read when it is due and never recorded, as it may hold a webhook's address.
        Settings given = asked.without(Setting.NOTIFY);
        if (given.onWorkers()) {
            Outsourcing outsourcing = new Outsourcing(store);
            Settings agreed = outsourcing.agreed(given, start, hosted, front);
            Cast parts = Casting.ofWorkers(agreed);
            // Nothing of the project's runs here.
            return new Means(agreed, parts, new Sandbox.None(), outsourcing.notice(agreed, parts, start));
        }
        Casting casting = new Casting(host, store.checkout());
        Settings settings = casting.pinned(given);
        Cast cast = casting.of(settings);
        Agent agent = cast.main();
        if (agent instanceof ApiAgent api) {
            // Another key in the environment must not move a resumed run to another vendor.
            settings = settings.with(Setting.MODEL, api.model());
        }
        Settings pinned = agent == null
                ? settings
                : settings.with(
                        settings.text(Setting.AGENT_CMD).isEmpty() ? Setting.AGENT : Setting.AGENT_CMD, agent.choice());
        try {
            return new Means(pinned, cast, settings.flag(Setting.SANDBOX) ? Sandbox.find(host) : new Sandbox.None());
        } catch (Halt none) {
            if (!front.consent(none.stop().message() + "\nGo on without a sandbox?")) {
                throw none;
            }
            return new Means(pinned.with(Setting.SANDBOX, false), cast, new Sandbox.None());
        }
    }
}
