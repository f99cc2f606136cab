package dev.setpoint.service;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Baseline;
import dev.setpoint.judge.Judge;
import dev.setpoint.judge.Sensors;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Meter;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.sensor.audit.Auditors;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Git;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges a tree with no model and no journal: anyone's working tree, or a finished run's. */
public record Verification(Host host, Front front, Consumer<String> progress) {

    /** {@code base} is the commit that the tree was compared with. */
    public record Judgement(Stop stop, Assessment assessment, String base, String sandbox) {}

    /** The working tree, or what is staged, against the commit where it branched from {@code base}. */
    public Judgement check(String base, boolean staged, boolean strict, Settings flags) throws IOException {
        Checkout checkout = Checkout.find(host);
        Store store = new Store(host, checkout);
        Start present = staged ? Snapshot.ofIndex(store) : Snapshot.ofCheckout(store);
        Start before = before(store, present, base);
        // Whoever changed the tree may have changed its settings too.
        Settings settings = SettingsFile.ofUser(host, checkout.root())
                .under(SettingsFile.ofProject(store, before.tree()))
                .under(flags);
        boolean typed = flags.has(Setting.CHECKS);
        List<Check> known = Checks.of(new Project(store, before.tree()), settings, typed);
        // A change may bring the first tests of their kind with it.
        List<Check> checks = Stream.concat(
                        known.stream(),
                        Checks.of(new Project(store, present.tree()), settings, typed).stream()
                                .filter(check -> known.stream()
                                        .noneMatch(old -> old.folder().equals(check.folder()))))
                .map(check -> typed ? check : new Check(check.command(), check.folder(), Check.Duty.GUARD))
                .toList();
        Checks.requireStartable(checks, store);
        Sandbox sandbox = sandboxIfAny(host, settings);
        Assessment assessment =
                assess(store, present, Terms.of(before.tree(), checks), present.tree(), settings, sandbox, true);
        return new Judgement(
                verdict(assessment, checks, store.changes(before.tree(), present.tree()), strict),
                assessment,
                before.commit(),
                sandbox.name());
    }

    /** The commit where the checkout branched from {@code base}. */
    static Start before(Store store, Start present, String base) throws IOException {
        return present.head().isEmpty() && base.equals("HEAD")
                ? Snapshot.ofNothing(store, present)
                : Snapshot.ofCommit(
                        store, present, forkPoint(Git.in(store.checkout().root(), store.host()), base));
    }

    private static String forkPoint(Git git, String base) throws IOException {
        String named = git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", base + "^{commit}")
                .orElseThrow(() -> Reason.USAGE.halt("There is no commit called \"" + base
                        + "\" to compare with. Fetch it if this clone is shallow, or name another with --base."));
        return git.ask("merge-base", named, "HEAD").orElse(named);
    }

    /** A run's result, measured again with no earlier reading. What a reviewer or a person decided stands. */
    public Judgement verify(RunState run) throws IOException {
        Event.Ended ended = run.ended()
                .filter(end -> run.best().isPresent())
                .orElseThrow(() -> Reason.USAGE.halt("Run " + run.folder().id()
                        + " has no measured result to verify. Let it finish first: `setpoint resume`."));
        Assessment recorded = run.best().orElseThrow();
        Measured measured = again(run, run.request().start(), run.terms(), recorded.tree(), false);
        Assessment now = measured.assessment();
        List<String> differences = new ArrayList<>();
        for (Evidence evidence : now.evidence()) {
            recorded.evidence().stream()
                    .filter(old -> old.criterion().equals(evidence.criterion())
                            && !(old.status() == evidence.status()
                                    && old.result().equals(evidence.result())))
                    .forEach(old -> differences.add(
                            old.criterion() + ": recorded " + old.result() + "; now " + evidence.result()));
        }
        String comparison = differences.isEmpty()
                ? "Measured again from scratch, and it agrees with the record."
                : "Measured again from scratch, and it differs from the record: " + String.join(". ", differences)
                        + ".";
        Reason reason = !now.findings().isEmpty()
                ? Reason.CHECK_FAILED
                : recorded.expectations().containsAll(now.expectations())
                        ? ended.stop().reason()
                        : Reason.NEEDS_APPROVAL;
        return new Judgement(
                new Stop(reason, comparison), now, run.request().start().commit(), measured.sandbox());
    }

    record Measured(Assessment assessment, String sandbox) {}

    /** Measures a tree with a run's settings, and the grants that the user gives now. */
    Measured again(RunState run, Start start, Terms terms, String tree, boolean mayReuse) throws IOException {
        Store store = new Archive(host).store(run);
        Settings recorded = run.settings()
                .regranted(SettingsFile.ofUser(host, store.checkout().root()));
        Settings settings =
                recorded.with(Setting.SETUP, new Secrets(host.environment()).restore(recorded.text(Setting.SETUP)));
        Sandbox sandbox = settings.flag(Setting.SANDBOX) ? Sandbox.find(host) : new Sandbox.None();
        return new Measured(assess(store, start, terms, tree, settings, sandbox, mayReuse), sandbox.name());
    }

    private Assessment assess(
            Store store, Start start, Terms terms, String tree, Settings settings, Sandbox sandbox, boolean mayReuse)
            throws IOException {
        try (Pool pool =
                new Pool(store, start, sandbox, settings.grants(host), settings.setup(), "check", front::interrupted)) {
            Meter meter = new Meter(
                    pool, settings.list(Setting.REPORTS), Build.current().id());
            Sensors sensors = new Sensors() {
                @Override
                public Reading measure(String key, String measured, Check check, Duration timeout, boolean reuse)
                        throws IOException {
                    progress.accept(Sensors.label(key, check, reuse));
                    return meter.measure(measured, check, timeout, reuse && mayReuse);
                }

                @Override
                public Audit audit(String key, String audited, List<String> skills) throws IOException {
                    progress.accept(Sensors.auditLabel(key));
                    return settings.audits(pool, meter, Auditing.evidence(store))
                            .take(audited, "", null, Auditors.named(skills), skill -> {});
                }
            };
            Baseline baseline = new Baseline(sensors, store, terms, settings);
            if (baseline.checks().stream().anyMatch(check -> baseline.of(check).end() != Reading.End.EXITED)) {
                // What can't start at the base may be new. It is an error only if it can't start here either.
                new Baseline(sensors, store, Terms.of(tree, terms.checks()), settings).requireUsable();
            }
            return new Judge(store, baseline, settings, Judge.Scope.WHOLE).assess("check", tree);
        }
    }

    static Sandbox sandboxIfAny(Host host, Settings settings) throws IOException {
        try {
            return settings.flag(Setting.SANDBOX) ? Sandbox.find(host) : new Sandbox.None();
        } catch (Halt none) {
            return new Sandbox.None();
        }
    }

    private static Stop verdict(Assessment assessment, List<Check> checks, List<Change> changes, boolean strict) {
        if (!assessment.findings().isEmpty()) {
            return new Stop(
                    Reason.CHECK_FAILED, Words.count(assessment.findings().size(), "finding") + " must be mended.");
        }
        if (!assessment.expectations().isEmpty()) {
            return new Stop(
                    Reason.NEEDS_APPROVAL,
                    Words.count(assessment.expectations().size(), "expectation")
                            + " changed. If that is intended, say so with --allow-test-changes.");
        }
        if (strict && !assessment.suspicions().isEmpty()) {
            return new Stop(
                    Reason.NEEDS_APPROVAL, "The checks hold, but with --strict the warnings need a person's look.");
        }
        Predicate<Check> passed = check -> assessment.evidence().stream()
                .anyMatch(row -> row.criterion().equals(check.criterion()) && row.status() == Evidence.Status.PASSED);
        if (checks.isEmpty()) {
            return new Stop(
                    Reason.NO_EVIDENCE,
                    "No tests were found, so nothing is verified. Name a command with --check, or as `suite` in setpoint.toml.");
        }
        for (Check check : checks) {
            boolean matters = checks.stream().noneMatch(passed)
                    || (changes.stream().anyMatch(change -> Project.within(check.folder(), change.path()))
                            && checks.stream()
                                    .filter(passed)
                                    .noneMatch(other -> other.folder().equals(check.folder())));
            if (matters && !passed.test(check)) {
                return new Stop(
                        Reason.NO_EVIDENCE,
                        check.name()
                                + " showed nothing in a clean copy, so the change is not verified. Install what it needs (see `dependencies` and `setup`), or name another `suite` in setpoint.toml.");
            }
        }
        return new Stop(Reason.CHECKS_PASS, "What passed still passes on this exact tree, and no test was weakened.");
    }
}
