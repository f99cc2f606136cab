package dev.setpoint.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.settings.Setting;
import dev.setpoint.workflow.HostTurn;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the user's own agent is shown of a run that it works on. Setpoint never writes to its checkout, and says what to undo. */
public final class Hosting {
    private static final int MOST_NAMED = 20;

    private Hosting() {}

    /**
     * The step in hand.
     *
     * @param schema of the answer; null for free text
     * @param helper whether a fresh helper must take it
     * @param undo what to put back first; empty if the checkout is where the step starts
     */
    public record Step(
            String key,
            String role,
            String unit,
            int attempt,
            String brief,
            @Nullable JsonNode schema,
            boolean helper,
            String undo) {}

    public static Optional<Step> step(RunState run, Host host) throws IOException {
        HostTurn pending = run.hostTurn().orElse(null);
        if (pending == null) {
            return Optional.empty();
        }
        Note.Turn turn = pending.turn();
        String brief = new String(run.folder().load(turn.brief()), UTF_8)
                .replace("$SETPOINT_NOTES", run.folder().path().toString());
        return Optional.of(new Step(
                pending.key(),
                turn.role(),
                turn.unit(),
                turn.attempt(),
                brief,
                Schemas.of(turn.role()).map(Json::lenient).orElse(null),
                pending.forHelper(),
                undo(run, pending, new Archive(host).store(run), pending.checkout())));
    }

    /** Halts unless a helper can have seen the tree that it was to judge. */
    static void requireAsJudged(RunState run, HostTurn step, Store store) throws IOException {
        String undo = step.forHelper()
                ? undo(run, step, store, Snapshot.ofCheckout(store).tree())
                : "";
        if (!undo.isEmpty()) {
            throw Reason.USAGE.halt("The checkout isn't the tree under review, so that verdict doesn't count. First "
                    + undo + "\nThen have it reviewed again.");
        }
    }

    private static String undo(RunState run, HostTurn pending, Store store, String now) throws IOException {
        List<Change> changes = pending.undo(store, now);
        if (changes.isEmpty()) {
            return "";
        }
        // Named by its content, so that `git apply -R` can always take it back.
        String wanted = store.edit(now, changes);
        Path patch =
                run.folder().path().resolve("undo-" + Json.hash(now + wanted).substring(0, 8) + ".patch");
        Disk.replace(patch, store.diff(now, wanted, List.of("--patch", "--binary", "--no-renames"), List.of()));
        return changes.stream()
                        .limit(MOST_NAMED)
                        .map(change -> (change.after() == null
                                        ? "delete "
                                        : change.before() == null ? "bring back " : "put back ")
                                + change.path())
                        .collect(joining(", "))
                + (changes.size() > MOST_NAMED ? " and more" : "")
                + ", but for anything that the user wrote. This does it all, at the repository's root: git apply "
                + Shell.quote(patch.toString());
    }

    /** What a run would have enforced with an agent of its own, and could not with the host. None for any other run. */
    public static List<String> unenforced(RunState run) {
        List<Note.Turn> turns = run.turns().values().stream()
                .filter(turn -> turn.by().equals(Cast.HOST))
                .toList();
        if (turns.isEmpty()) {
            return List.of();
        }
        List<String> gaps = new ArrayList<>(List.of(
                "the host worked outside the sandbox, could read every file, and kept one context for all its roles",
                "its tokens and cost were not counted"));
        if (turns.stream().anyMatch(turn -> turn.role().equals(Assignment.QA))) {
            gaps.add("it wrote both the acceptance tests and the code, and no test was held out");
        }
        List<String> reviews = turns.stream()
                .filter(turn -> turn.role().endsWith(Cast.REVIEWER))
                .map(turn -> turn.role() + " of " + turn.unit())
                .distinct()
                .toList();
        if (!reviews.isEmpty()) {
            gaps.add("these verdicts are self-attested, since nothing shows that a fresh helper gave them: "
                    + Words.some(reviews));
        }
        return List.copyOf(gaps);
    }

    /** The run that has a step for the host in this checkout, or else the latest. */
    public static RunState current(Host host, @Nullable String name) throws IOException {
        return new Archive(host)
                .find(
                        name != null
                                ? name
                                : Beacon.of(new Store(host, Checkout.find(host)))
                                        .run()
                                        .orElse(null));
    }

    /** Files in a host's work that may be the user's own: changed between steps, or new and in no plan. None if they have staged them. */
    static List<String> strangers(RunState run, Store store) throws IOException {
        if (!run.settings().text(Setting.AGENT).equals(Cast.HOST)) {
            return List.of();
        }
        Predicate<String> planned = Glob.anyOf(run.leaves().stream()
                        .flatMap(unit -> unit.writes().stream())
                        .toList())
                .or(TestFiles::holds);
        Map<String, Change.Entry> staged = store.files(Snapshot.ofIndex(store).tree());
        return store.changes(run.request().start().tree(), run.work()).stream()
                .filter(change -> run.keptFromHost().contains(change.path())
                        || (change.before() == null && !planned.test(change.path())))
                .filter(change -> !Objects.equals(staged.get(change.path()), change.after()))
                .map(Change::path)
                .toList();
    }

    /** Whether the checkout holds exactly the run's work, so that there is nothing to apply. */
    public static boolean inCheckout(RunState run, Host host) throws IOException {
        return run.settings().text(Setting.AGENT).equals(Cast.HOST)
                && Snapshot.ofCheckout(new Archive(host).store(run)).tree().equals(run.work());
    }
}
