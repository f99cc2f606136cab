package dev.setpoint.service;

import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Intent;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Workflow;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.settings.OmxSettings;
import dev.setpoint.settings.PlanFile;
import dev.setpoint.settings.Prose;
import dev.setpoint.settings.RubricFile;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.settings.SkillRubrics;
import dev.setpoint.workflow.Request;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Delivery;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns what the user typed into a run's request and settings. Whatever can be found wrong without running anything is found here. */
record Opening(Store store, Request request, Settings settings) {
    static final int LONGEST_GOAL = 50_000;

    static Opening of(Host host, Order order, Settings flags) throws IOException {
        if (order.goal().isBlank() || order.goal().length() > LONGEST_GOAL) {
            throw Reason.USAGE.halt("Say what to achieve in 1 to " + LONGEST_GOAL
                    + " characters, as in: setpoint run \"fix the rounding in totals\" --check \"npm test\"");
        }
        Secrets secrets = new Secrets(host.environment());
        Plan plan = order.plan().isEmpty()
                ? null
                : PlanFile.read(file(host, "--plan", order.plan()), order.plan(), secrets);
        String spec = secrets.redact(prose(host, "--spec", order.spec()));
        String draft = secrets.redact(prose(host, "--review", order.draft()));
        Checkout checkout = Checkout.findOrMake(host);
        Store store = new Store(host, checkout);
        Settings user = SettingsFile.ofUser(host, checkout.root());
        Start start = Snapshot.ofCheckout(store);
        Settings settings = Settings.stacked(user, SettingsFile.ofProject(store, start.tree()), flags, host);
        if (!settings.text(Setting.WORKFLOW).matches("|correct|quick|full|gated|sprint")) {
            settings = OmxSettings.of(host).under(settings);
        }
        if (settings.workflow().filter(named -> named.has(Stage.Kind.FIX)).isPresent()
                && (order.planOnly() || plan != null)) {
            throw Reason.USAGE.halt(
                    "That workflow has no plan. Leave out either the workflow, or --plan and --plan-only.");
        }
        List<Check> checks = Checks.forRun(
                new Project(store, start.tree()), settings.map(secrets::redact), flags.has(Setting.CHECKS));
        boolean routed = plan == null
                && !order.planOnly()
                && settings.workflow()
                        .filter(named -> named.builds() && named.has(Stage.Kind.INTAKE))
                        .isPresent();
        Request.Given given =
                new Request.Given(spec, draft, order.base().isEmpty() ? "" : base(store, start, order.base()));
        SkillRubrics.beside(RubricFile.all(store, given.before(start)), settings.list(Setting.SKILLS), false);
        return new Opening(
                store,
                new Request(
                        secrets.redact(
                                routed
                                        ? Intent.admitted(order.goal().strip())
                                        : order.goal().strip()),
                        checkout.root().toString(),
                        start,
                        checks,
                        plan,
                        given,
                        order.planOnly(),
                        Notebook.of(host, checkout).lessons(),
                        Request.Inheritance.NONE),
                settings);
    }

    private static Path file(Host host, String option, String name) {
        Path file = host.typed(name);
        if (!Files.isRegularFile(file)) {
            throw Reason.USAGE.halt(option + " must name a text file, and " + name + " is none.");
        }
        return file;
    }

    private static String prose(Host host, String option, String name) throws IOException {
        return name.isEmpty() ? "" : Prose.read(file(host, option, name), name);
    }

    private static String base(Store store, Start start, String name) throws IOException {
        String tree = Verification.before(store, start, name).tree();
        if (tree.equals(start.tree())) {
            throw Reason.USAGE.halt(
                    "Nothing has changed since " + name + ". Name an earlier commit or branch with --base.");
        }
        return tree;
    }

    /** The unfinished run that this repeats. One that never got as far as a turn has nothing to resume, and its environment has likely been mended since. */
    Optional<RunState> unfinished(Settings flags) throws IOException {
        Archive archive = new Archive(store.host());
        for (RunFolder folder : archive.of(store.checkout())) {
            if (Journal.opening(folder)
                    .filter(opened -> IssueGoal.repeats(
                            request.goal(), opened.request().path("goal").asText()))
                    .isPresent()) {
                return Optional.of(archive.read(folder)).filter(run -> resumable(run) && repeats(run, flags));
            }
        }
        return Optional.empty();
    }

    private static boolean resumable(RunState run) {
        return run.ended()
                .map(Event.Ended::stop)
                .filter(stop -> stop.outcome() == Outcome.CONVERGED
                        || stop.reason() == Reason.SUPERSEDED
                        || (!run.begun() && stop.outcome() != Outcome.WAITING))
                .isEmpty();
    }

    private boolean repeats(RunState run, Settings flags) {
        Request earlier = run.request();
        String asked = flags.text(Setting.WORKFLOW);
        String ran = run.settings().text(Setting.WORKFLOW);
        return (!flags.has(Setting.CHECKS) || targets(request).equals(targets(earlier)))
                && (request.plan() == null || request.plan().equals(earlier.plan()))
                && (request.given().spec().isEmpty() || request.given().equals(earlier.given()))
                // What `setpoint plan` agreed on is autopilot's to carry out.
                && (asked.equals(ran)
                        || (ran.equals(":plan")
                                ? asked.matches("|autopilot")
                                : asked.isEmpty() && !ran.startsWith(":")))
                && (!request.planOnly()
                        || (earlier.planOnly()
                                && run.landings().isEmpty()
                                && run.unfinished().isEmpty()));
    }

    private static List<Check> targets(Request request) {
        return request.checks().stream()
                .filter(check -> check.duty() == Check.Duty.TARGET)
                .toList();
    }

    void requireStartable() {
        Plan plan = request.plan();
        Optional<Workflow> workflow = settings.workflow();
        if (workflow.isEmpty() || workflow.get().changes()) {
            Stream<Check> stages = workflow.stream()
                    .flatMap(named -> named.stages().stream())
                    .map(Stage::command)
                    .filter(command -> !command.isEmpty())
                    .map(command -> new Check(command, "", Check.Duty.TARGET));
            if (!settings.onWorkers()) {
                Checks.requireStartable(
                        Stream.of(
                                        request.checks().stream(),
                                        plan == null ? Stream.<Check>of() : Checks.of(plan),
                                        stages)
                                .flatMap(all -> all)
                                .toList(),
                        store);
            }
            Delivery.requireWritable(store.checkout());
        }
    }
}
