package dev.setpoint.service;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.Meter;
import dev.setpoint.sensor.audit.Auditor;
import dev.setpoint.sensor.audit.Auditors;
import dev.setpoint.sensor.audit.SkillReading;
import dev.setpoint.sensor.audit.Subject;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Measures a front end with no model and no journal: a folder's files and its app, or a page that is already served. */
public record Auditing(Host host, Front front, Consumer<String> progress) {

    public record Audit(Stop stop, List<SkillReading> readings, String sandbox) {}

    /** {@code target} is a URL or a folder. */
    public Audit audit(String target, List<String> skills, Settings flags) throws IOException {
        List<Auditor> auditors = Auditors.named(skills);
        Path folder = Host.real(host.typed(target));
        if (!Files.isDirectory(folder)) {
            throw Reason.USAGE.halt("There is no folder called \"" + target
                    + "\". Name your project's folder, or a URL that starts with http:// or https://.");
        }
        Host there = new Host(host.environment(), folder);
        Checkout checkout = Checkout.find(there);
        Store store = new Store(there, checkout);
        Start start = Snapshot.ofCheckout(store);
        Settings settings = SettingsFile.ofUser(host, checkout.root())
                .under(SettingsFile.ofProject(store, start.tree()))
                .under(flags);
        Sandbox sandbox = Verification.sandboxIfAny(host, settings);
        try (Pool pool =
                new Pool(store, start, sandbox, settings.grants(host), settings.setup(), "audit", front::interrupted)) {
            Meter meter = new Meter(
                    pool, settings.list(Setting.REPORTS), Build.current().id());
            try (Subject subject = new Subject(
                    new Project(store, start.tree()),
                    checkout.subfolder(),
                    check -> meter.measure(start.tree(), check, settings.duration(Setting.CHECK_TIMEOUT), true))) {
                List<SkillReading> readings = subject.audit(auditors, progress);
                return new Audit(verdict(readings), readings, sandbox.name());
            }
        }
    }

    private static Stop verdict(List<SkillReading> readings) {
        long found =
                readings.stream().mapToLong(reading -> reading.defects().size()).sum();
        List<String> measured = skills(readings, SkillReading.Status.MEASURED);
        List<String> missed = skills(readings, SkillReading.Status.NOT_RUN);
        String gap = missed.isEmpty() ? "" : " Not run: " + String.join(", ", missed) + ".";
        if (found > 0) {
            return new Stop(Reason.CHECK_FAILED, Words.count(found, "finding") + " to mend." + gap);
        }
        if (measured.isEmpty()) {
            return new Stop(Reason.NO_EVIDENCE, "Nothing could be measured." + gap);
        }
        return new Stop(
                missed.isEmpty() ? Reason.CHECKS_PASS : Reason.NO_EVIDENCE,
                "No findings in " + String.join(", ", measured) + "." + gap);
    }

    private static List<String> skills(List<SkillReading> readings, SkillReading.Status status) {
        return readings.stream()
                .filter(reading -> reading.status() == status)
                .map(SkillReading::skill)
                .toList();
    }
}
