package dev.setpoint.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Cast;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Venue;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** What a run on workers needs settled before anything leaves this machine, and what it leaves in the store. */
record Outsourcing(Store store) {
    /** A line for each store that a run has used, until {@code clean} has emptied it: the run's name there, and the URL. */
    private static final String STORES = "stores";

    /** With the server, its namespace and the store as they are recorded, so that a resume finds them from anywhere. */
    static Settings addressed(Settings settings, Host host) {
        String server = settings.text(Setting.TEMPORAL);
        if (!server.matches("([\\w.-]+|\\[[\\da-fA-F:]+]):\\d{1,5}")
                || Integer.parseInt(server.substring(server.lastIndexOf(':') + 1)) > 65_535) {
            throw Reason.USAGE.halt("--temporal must be HOST:PORT, as in localhost:7233.");
        }
        if (settings.text(Setting.STORE).isBlank()) {
            throw Reason.USAGE.halt(
                    "--temporal needs --store GIT_URL: a git repository that the run and every worker may push to.");
        }
        return settings.with(Setting.STORE, Depot.address(settings.text(Setting.STORE), host))
                .with(
                        Setting.NAMESPACE,
                        settings.has(Setting.NAMESPACE)
                                ? null
                                : host.variable("TEMPORAL_NAMESPACE").orElse(null));
    }

    /**
     * The settings, with the user's consent to sending what they have not committed.
     *
     * @param hosted whether the run has taken files from the checkout since its start
     */
    Settings agreed(Settings given, Start start, boolean hosted, Front front) throws IOException {
        Settings settings = addressed(given, store.host());
        Depot.requireReadable(settings.text(Setting.STORE), store.host());
        if (!start.submodules().isEmpty()) {
            throw Reason.REPOSITORY.halt("Submodules don't travel to workers, and this checkout has "
                    + Words.some(List.copyOf(start.submodules().keySet())) + ". Run it without --temporal.");
        }
        boolean uncommitted =
                hosted || (start.uncommitted() && !store.files(start.tree()).isEmpty());
        if (!uncommitted || settings.flag(Setting.SHARE_UNCOMMITTED)) {
            return settings;
        }
        String what = "Your uncommitted work, untracked files included, would go to " + settings.text(Setting.STORE)
                + " and the workers.";
        if (!front.consent(what + " Allow that?")) {
            throw Reason.USAGE.halt(
                    what + " Allow that with --share-uncommitted, or commit or stash it and start a new run.");
        }
        return settings.with(Setting.SHARE_UNCOMMITTED, true);
    }

    /** For a run's first lines: where it runs, and what of this machine plays no part there. */
    String notice(Settings settings, Cast cast, Start start) throws IOException {
        List<String> ignored = Stream.of(Setting.AGENT_CMD, Setting.MODEL, Setting.SANDBOX)
                .filter(settings::has)
                .map(Setting::key)
                .toList();
        List<String> absent = settings.forWorkers(store, start).has(Setting.SETUP) ? List.of() : start.ignored();
        return "Steps run on the workers of " + settings.text(Setting.TEMPORAL) + ". Agent: " + cast.name() + "."
                + (ignored.isEmpty() ? "" : " Each has its own " + String.join(", ", ignored) + "; yours is not sent.")
                + (absent.isEmpty() ? "" : " They don't get " + Words.some(absent) + "; `setup` can install packages.")
                + (store.text(start.tree(), ".gitattributes").contains("filter=lfs")
                        ? " They see LFS files as pointers."
                        : "");
    }

    Venue join(RunState run, Settings settings, Cast cast, Pool pool) throws IOException {
        return Cluster.load().join(run, settings, cast, pool, depot(run.folder(), settings.text(Setting.STORE)));
    }

    /** Whether workers may still be at a run that no process holds, or have results that it never collected. */
    static boolean outstanding(RunState run) {
        return run.settings().onWorkers()
                && run.ended()
                        .map(end -> end.stop().outcome() != Outcome.CONVERGED
                                && end.stop().reason() != Reason.SUPERSEDED
                                && run.turns().values().stream()
                                        .anyMatch(turn -> turn.tree().isEmpty()))
                        .orElse(true);
    }

    /** Deletes the refs of the repository's runs, but for those that may have work only there. Returns how many. */
    int clean() throws IOException {
        Archive archive = new Archive(store.host());
        int deleted = 0;
        Map<String, String> refusals = new TreeMap<>();
        for (RunFolder folder : archive.of(store.checkout())) {
            if (!depots(folder).isEmpty() && !folder.running()) {
                try (var _ = folder.lock()) {
                    deleted += outstanding(archive.read(folder)) ? 0 : clean(folder, refusals);
                }
            }
        }
        if (!refusals.isEmpty()) {
            throw Reason.STORE.halt(String.join("\n", refusals.values()) + "\nEverything else was cleaned.");
        }
        return deleted;
    }

    /** A store that refuses is noted in {@code refusals}, by its URL, and stays on record for the next time. */
    private int clean(RunFolder folder, Map<String, String> refusals) throws IOException {
        int deleted = 0;
        List<Depot> depots = depots(folder);
        for (Depot depot : depots) {
            try {
                deleted += refusals.containsKey(depot.url()) ? 0 : depot.clear();
            } catch (Halt refused) {
                refusals.put(depot.url(), refused.stop().message());
            }
        }
        record(folder, depots.stream().filter(depot -> refusals.containsKey(depot.url())));
        return deleted;
    }

    /**
     * A run's own name is unique only on its machine. After {@code clean} it takes another, so that it never meets a step in
     * Temporal whose result has gone from the store.
     */
    private Depot depot(RunFolder folder, String url) throws IOException {
        List<Depot> known = depots(folder);
        for (Depot depot : known) {
            if (depot.url().equals(url)) {
                return depot;
            }
        }
        Depot fresh = new Depot(
                store, url, folder.id() + "-" + UUID.randomUUID().toString().substring(0, 8));
        record(folder, Stream.concat(known.stream(), Stream.of(fresh)));
        return fresh;
    }

    private List<Depot> depots(RunFolder folder) throws IOException {
        return Disk.text(folder.path().resolve(STORES))
                .lines()
                .map(line -> line.split(" ", 2))
                .map(row -> new Depot(store, row[1], row[0]))
                .toList();
    }

    private static void record(RunFolder folder, Stream<Depot> depots) throws IOException {
        String lines =
                depots.map(depot -> depot.run() + " " + depot.url() + "\n").collect(joining());
        Disk.replace(folder.path().resolve(STORES), lines.getBytes(UTF_8));
    }
}
