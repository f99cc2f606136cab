package dev.setpoint.sensor;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.Lock;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.runner.Invocation;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.runner.Runner;
import dev.setpoint.sensor.runner.Runners;
import dev.setpoint.sensor.runner.Script;
import dev.setpoint.sensor.stability.Byproducts;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.View;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Runs a check on a tree in a clean, confined copy, and reads its results. */
public final class Meter {
    private static final Pattern CANNOT_START = Pattern.compile(
            "Missing script: |No module named pytest|No rule to make target '[^']*'\\.  Stop|Could not read package\\.json"
                    + "|(?m:^Could not find '.*'$)|ERROR: file or directory not found|there is no POM in this directory|(?m:^(/bin/)?sh: \\d+: cannot open )|can't open file '"
                    + "|Cannot access \\S+ \\(\\S+\\) in offline mode|Could not transfer artifact"
                    + "|cannot find GOROOT|error while loading shared libraries|rustup could not choose|JAVA_HOME (environment variable )?is (not|set to an invalid)");

    private static final Pattern NO_SPACE = Pattern.compile("ENOSPC|No space left");
    private static final Pattern PORT_TAKEN = Pattern.compile("EADDRINUSE|[Aa]ddress already in use");

    private static final java.util.concurrent.locks.ReadWriteLock MACHINE =
            new java.util.concurrent.locks.ReentrantReadWriteLock(true);
    private final Pool pool;
    private final List<Runner> runners;
    private final List<String> reportGlobs;
    private final Readings earlier;

    /** {@code reports} names report files that checks write by themselves. */
    public Meter(Pool pool, List<String> reports, String build) {
        this.pool = pool;
        this.runners = Runners.with(reports);
        this.reportGlobs = reports;
        this.earlier = new Readings(pool, build + reports);
    }

    /** An earlier run's reading of the same tree, command and environment, if {@code reuse} allows; else a new one. */
    public Reading measure(String tree, Check check, Duration timeout, boolean reuse) throws IOException {
        Map<String, String> environment = pool.environment(name -> false);
        environment.put("CI", "true");
        List<Path> programs =
                pool.programs(check.command(), pool.store().checkout().root().resolve(check.folder()));
        Path memory = earlier.place(tree, check, environment, programs);
        // With services, a result depends on things that no fingerprint covers, and two checks could clash in them.
        if (pool.grants().services()) {
            try (var _ = awaitTurn()) {
                return run(tree, check, environment, programs, timeout);
            }
        }
        Optional<Reading> known = reuse ? earlier.find(memory) : Optional.empty();
        if (known.isPresent()) {
            return known.get();
        }
        Reading reading = holding(MACHINE.readLock(), () -> run(tree, check, environment, programs, timeout));
        // Checks that run side by side share the machine's ports.
        if (reading.failing() && PORT_TAKEN.matcher(Json.text(reading)).find()) {
            reading = holding(MACHINE.writeLock(), () -> run(tree, check, environment, programs, timeout));
        }
        earlier.keep(memory, reading);
        return reading;
    }

    private static Reading holding(java.util.concurrent.locks.Lock share, Crew.Work<Reading> work) throws IOException {
        share.lock();
        try {
            return work.run();
        } finally {
            share.unlock();
        }
    }

    private Lock awaitTurn() throws IOException {
        while (true) {
            haltIfCancelled();
            Optional<Lock> lock = Lock.within(pool.store().folder().resolve("services.lock"), Duration.ofMillis(200));
            if (lock.isPresent()) {
                return lock.get();
            }
        }
    }

    private Reading run(
            String tree, Check check, Map<String, String> environment, List<Path> programs, Duration timeout)
            throws IOException {
        try (Workspace workspace = pool.lease(Pool.Use.MEASUREMENT, "")) {
            Reading reading = run(workspace, tree, check, environment, programs, timeout);
            // A failure at the start is excused for the rest of the run, so the disk's must not pass for the project's.
            long free = workspace.files().toFile().getUsableSpace();
            if (reading.failing()
                    && free < 1 << 27
                    && (free < 1 << 16 || NO_SPACE.matcher(Json.text(reading)).find())) {
                throw new IOException("No space is left on the disk of " + workspace.files() + ".");
            }
            return reading;
        }
    }

    private Reading run(
            Workspace workspace,
            String tree,
            Check check,
            Map<String, String> environment,
            List<Path> programs,
            Duration timeout)
            throws IOException {
        long began = System.currentTimeMillis();
        Optional<String> setupFailure = workspace.reset(View.of(tree), false);
        haltIfCancelled();
        if (setupFailure.isPresent()) {
            return new Reading(
                    Reading.End.COULD_NOT_START,
                    1,
                    null,
                    List.of(),
                    Byproducts.Found.NOTHING,
                    setupFailure.get(),
                    List.of(),
                    System.currentTimeMillis() - began,
                    false);
        }
        Project project = new Project(pool.store(), tree);
        Script script = Script.of(check.command(), check.folder(), project);
        Invocation call = new Invocation(
                workspace, project, script, workspace.translate(pool.restore(check.command())), environment);
        Byproducts byproducts = new Byproducts(call, workspace, project, script, check, reportGlobs);
        List<Runner> attached = new ArrayList<>();
        for (Runner runner : runners) {
            if (check.duty() != Check.Duty.ANALYSIS && runner.attach(call)) {
                attached.add(runner);
            }
        }
        Job.Exit exit = workspace.run(
                Job.shell(call.command(), check.folder(), environment, call.output(), programs, timeout, () -> false),
                false);
        haltIfCancelled();

        Map<String, TestReport> reports = new LinkedHashMap<>();
        for (Runner runner : attached) {
            runner.read(call, exit).ifPresent(report -> reports.put(runner.name(), report));
        }
        String root = workspace.root() + "/";
        UnaryOperator<String> tidy = text -> text.isEmpty()
                ? text
                : pool.secrets()
                        .redact(Output.plain(text).replace("file://" + root, "").replace(root, ""));
        TestReport report = reports.isEmpty() ? null : tidied(TestReport.merge(List.copyOf(reports.values())), tidy);
        String output = Words.tail(tidy.apply(call.output().text()).strip(), 4000);
        boolean ranNothing =
                report == null || (report.cases().isEmpty() && report.faults().isEmpty());
        boolean missing = exit.code() == 126
                || exit.code() == 127
                || (exit.code() != 0 && CANNOT_START.matcher(output).find());
        Reading.End end = exit.timedOut()
                ? Reading.End.TIMED_OUT
                : ranNothing && missing ? Reading.End.COULD_NOT_START : Reading.End.EXITED;
        return new Reading(
                end,
                exit.code(),
                report,
                List.copyOf(reports.keySet()),
                byproducts.read(tidy),
                output,
                workspace.rewritten(),
                System.currentTimeMillis() - began,
                false);
    }

    /** Paths become relative, so that ids are the same in every workspace, and keys are taken out. */
    private static TestReport tidied(TestReport report, UnaryOperator<String> tidy) {
        return new TestReport(
                report.cases().stream()
                        .map(test -> new TestCase(
                                tidy.apply(test.id()),
                                test.status(),
                                tidy.apply(test.file()),
                                test.line(),
                                tidy.apply(test.message()),
                                tidy.apply(test.trace())))
                        .toList(),
                report.faults().stream()
                        .map(fault -> new TestReport.Fault(
                                tidy.apply(fault.message()), tidy.apply(fault.file()), fault.line()))
                        .toList(),
                report.complete());
    }

    private void haltIfCancelled() {
        if (pool.cancelled()) {
            throw Halt.cancelled();
        }
    }
}
