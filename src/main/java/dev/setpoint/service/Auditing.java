package dev.setpoint.service;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.Meter;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.sensor.audit.Auditor;
import dev.setpoint.sensor.audit.Auditors;
import dev.setpoint.sensor.audit.SkillReading;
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
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Measures a front end with no model and no journal: a folder's files and its app, or a page that is already served. */
public record Auditing(Host host, Front front, Consumer<String> progress) {
    private static final Pattern URL = Pattern.compile("(?i)https?://.*");
    private static final Pattern LOCAL = Pattern.compile("(localhost|127\\.0\\.0\\.1):\\d+(/.*)?");
    private static final int KEPT = 10;

    public record Report(Stop stop, Audit audit, String sandbox) {}

    /** {@code target} is a URL or a folder. */
    public Report audit(String target, List<String> skills, Settings flags) throws IOException {
        URI url = url(target.strip());
        List<Auditor> auditors =
                Auditors.named(skills).stream()
                        .map(auditor -> skills.isEmpty() ? auditor : auditor.byName())
                        .toList()
                        .stream()
                        .filter(auditor -> url == null || !skills.isEmpty() || auditor.browses())
                        .toList();
        Store store = url == null ? folder(target) : surroundings();
        Start start = Snapshot.ofCheckout(store);
        Settings settings = SettingsFile.ofUser(host, store.checkout().root())
                .under(SettingsFile.ofProject(store, start.tree()))
                .under(flags);
        Sandbox sandbox = Verification.sandboxIfAny(host, settings);
        try (Pool pool =
                new Pool(store, start, sandbox, settings.grants(host), settings.setup(), "audit", front::interrupted)) {
            Meter meter = new Meter(
                    pool, settings.list(Setting.REPORTS), Build.current().id());
            Audit audit = settings.audits(pool, meter, evidence(store))
                    .take(start.tree(), store.checkout().subfolder(), url, auditors, progress);
            return new Report(verdict(audit), audit, sandbox.name());
        }
    }

    /** Where audits outside a run keep their screenshots. Only the latest few stay. */
    static Path evidence(Store store) throws IOException {
        Path folder = store.folder().resolve("audits");
        List<Path> newestFirst = Disk.list(folder).stream()
                .sorted(Comparator.comparingLong((Path audit) -> audit.toFile().lastModified())
                        .reversed())
                .toList();
        for (Path old : newestFirst.subList(Math.min(KEPT, newestFirst.size()), newestFirst.size())) {
            Disk.delete(old);
        }
        return folder;
    }

    private static @Nullable URI url(String target) {
        String whole = LOCAL.matcher(target).matches() ? "http://" + target : target;
        if (!URL.matcher(whole).matches()) {
            return null;
        }
        try {
            URI url = URI.create(whole.replace(" ", "%20"));
            if (url.getHost() != null) {
                return url.getRawPath().isEmpty() && url.getRawQuery() == null && url.getRawFragment() == null
                        ? url.resolve("/")
                        : url;
            }
        } catch (IllegalArgumentException malformed) {
            // The same message serves.
        }
        throw Reason.USAGE.halt("\"" + target + "\" is no URL. Write it like http://localhost:3000/cart.");
    }

    /** A folder that git ignores or doesn't know, such as a build's output, is a project by itself. */
    private Store folder(String target) throws IOException {
        Path folder = Host.real(host.typed(target));
        if (!Files.isDirectory(folder)) {
            throw Reason.USAGE.halt("There is no folder called \"" + target
                    + "\". Name your project's folder, or a URL that starts with http:// or https://.");
        }
        Optional<Checkout> checkout = checkout(folder);
        if (checkout.isPresent() && !checkout.get().ignoresSubfolder(host)) {
            return new Store(host, checkout.get());
        }
        if (Stream.of("index.html", "package.json", SettingsFile.NAME)
                .map(folder::resolve)
                .noneMatch(Files::exists)) {
            throw Reason.USAGE.halt(
                    folder + " has no index.html or package.json. Name your project's folder, or a URL.");
        }
        return new Store(host, Checkout.ofPlainFolder(host, folder));
    }

    /** The project that the user stands in, for its settings and tokens; or else an empty one. */
    private Store surroundings() throws IOException {
        Optional<Checkout> checkout = checkout(host.folder());
        return new Store(
                host,
                checkout.isPresent()
                        ? checkout.get()
                        : Checkout.ofPlainFolder(
                                host, Files.createDirectories(host.state().resolve("folders/empty"))));
    }

    private Optional<Checkout> checkout(Path folder) throws IOException {
        try {
            return Optional.of(Checkout.find(new Host(host.environment(), folder)));
        } catch (Halt none) {
            return Optional.empty();
        }
    }

    private static Stop verdict(Audit audit) {
        List<SkillReading> missed = audit.with(SkillReading.Status.NOT_RUN);
        List<SkillReading> measured = audit.with(SkillReading.Status.MEASURED);
        String gap = missed.isEmpty()
                ? ""
                : " Not run: " + skills(missed) + ". "
                        + missed.getFirst().note().lines().findFirst().orElse("");
        if (!audit.defects().isEmpty()) {
            return new Stop(Reason.CHECK_FAILED, Words.count(audit.defects().size(), "finding") + " to mend." + gap);
        }
        if (measured.isEmpty()) {
            return new Stop(Reason.NO_EVIDENCE, "Nothing could be measured." + gap);
        }
        return new Stop(
                missed.isEmpty() ? Reason.CHECKS_PASS : Reason.NO_EVIDENCE,
                "No findings in " + skills(measured) + "." + gap);
    }

    private static String skills(List<SkillReading> readings) {
        return readings.stream().map(SkillReading::skill).collect(joining(", "));
    }
}
