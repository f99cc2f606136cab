package dev.setpoint.judge;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.sensor.integrity.TestSide;
import dev.setpoint.sensor.runner.Configuration;
import dev.setpoint.sensor.stability.Analyser;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.stability.Strictness;
import dev.setpoint.sensor.stability.Written;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.Suppressions;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Change.Entry;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Collects the ways in which one tree tells an analyser to look away. Where the project runs that analyser, only a
 * person can approve them; elsewhere they are suspicions.
 */
final class StabilityGuard {
    private final Store store;
    private final TestSide side;
    private final Predicate<String> mayChange;
    private final Set<Expectation> expectations = new LinkedHashSet<>();
    private final Set<Remark> suspicions = new LinkedHashSet<>();
    private final Set<String> allowed = new TreeSet<>();

    /** The tree with an analyser's configuration as it was at the start, and whether the new one is looser. */
    record Frozen(String tree, boolean loosened) {}

    StabilityGuard(Store store, TestSide side, Predicate<String> mayChange) {
        this.store = store;
        this.side = side;
        this.mayChange = mayChange;
    }

    void suppressions(List<SourceChange> sources, Written written, List<Analyser> analysers) {
        for (Remark remark : Suppressions.added(sources)) {
            String file = remark.file();
            String line = written.text(file, remark.line());
            // A block comment may have its directive on the line after its opening.
            String source = line.endsWith("/*") ? line + "\n" + written.text(file, remark.line() + 1) : line;
            Optional<Analyser> silenced = analysers.stream()
                    .filter(analyser -> remark.kind().equals("suppression")
                            && analyser.installed()
                            && analyser.silencedBy(file, source))
                    .findFirst();
            if (silenced.isPresent() && mayChange.test(file)) {
                allowed.add(file);
            } else if (silenced.isPresent()) {
                expectations.add(new Expectation(
                        "a new suppression",
                        "silences " + silenced.get().check().name(),
                        file,
                        remark.line(),
                        "",
                        source));
            } else if (side.product().stream().anyMatch(change -> change.path().equals(file))) {
                suspicions.add(remark);
            }
        }
    }

    Frozen configuration(Analyser analyser) throws IOException {
        List<Change> restorations = new ArrayList<>();
        boolean loosened = false;
        Predicate<String> configures = Glob.anyOf(
                analyser.configuration().stream().map(Configuration::glob).toList());
        for (Change change : side.changes()) {
            String file = change.path();
            if (!configures.test(file)) {
                continue;
            }
            Entry before = change.before();
            Entry after = change.after();
            String old = before == null ? "" : store.text(before);
            String now = after == null ? "" : store.text(after);
            String restored = now;
            for (Configuration part : analyser.configuration()) {
                restored = Glob.anyOf(List.of(part.glob())).test(file)
                        ? part.restore().apply(old, restored)
                        : restored;
            }
            // An empty file counts too: it takes the place of the configuration in the folder above.
            boolean shadows = before == null && now.isBlank();
            if (restored.equals(now) && !shadows) {
                continue;
            }
            if (mayChange.test(file)) {
                allowed.add(file);
                continue;
            }
            restorations.add(new Change(
                    file,
                    after,
                    restored.equals(old)
                            ? before
                            : store.write(
                                    requireNonNull(after == null ? before : after)
                                            .mode(),
                                    restored)));
            if (shadows || Strictness.loosened(restored, now)) {
                loosened = true;
                loosening(analyser, file, restored, now);
            }
        }
        return new Frozen(store.edit(side.tree(), restorations), loosened);
    }

    /** A build has to change with the code, so a reviewer will do for that. */
    private void loosening(Analyser analyser, String file, String before, String after) {
        String change = "changes what " + analyser.check().name() + " holds the code to";
        if (analyser.installed() && analyser.aspect() != Aspect.BUILD) {
            expectations.add(new Expectation(file, change, file, 0, only(before, after), only(after, before)));
        } else {
            suspicions.add(new Remark(Words.label(analyser.aspect()) + "-configuration", file, 0, change));
        }
    }

    private static String only(String text, String other) {
        Set<String> shared = Set.copyOf(other.lines().toList());
        return String.join(
                "\n", text.lines().filter(line -> !shared.contains(line)).toList());
    }

    Set<Expectation> expectations() {
        return expectations;
    }

    Set<Remark> suspicions() {
        return suspicions;
    }

    /** The record of what the user let through in advance. */
    Optional<Evidence> allowance() {
        return allowed.isEmpty()
                ? Optional.empty()
                : Optional.of(Evidence.of(
                        "changes to lint and type rules are approved",
                        true,
                        "allowed in advance: " + Words.some(allowed)));
    }
}
