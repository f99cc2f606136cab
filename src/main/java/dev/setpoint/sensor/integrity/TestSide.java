package dev.setpoint.sensor.integrity;

import static java.util.Objects.requireNonNull;

import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.runner.Configuration;
import dev.setpoint.sensor.syntax.InlineTests;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.TestEdit;
import dev.setpoint.sensor.syntax.TestEdits;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Change.Entry;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a tree differs from the start in its tests and in how they are run, and how to put that back. */
public final class TestSide {

    /**
     * What belongs to the measurement and not to the product.
     *
     * @param allowed paths that the user has let change in advance
     */
    public record Rules(Predicate<String> tests, List<Configuration> configuration, Predicate<String> allowed) {}

    private final Store store;
    private final String tree;
    private final Map<String, Change> restorations = new TreeMap<>();
    private final Set<String> configuration = new TreeSet<>();
    private final Set<String> altered = new TreeSet<>();
    private final Set<String> allowed = new TreeSet<>();
    private final List<Change> changes;
    private final List<Change> product = new ArrayList<>();
    private final List<TestEdit> edits = new ArrayList<>();

    public TestSide(Store store, String start, String tree, Rules rules) throws IOException {
        this.store = store;
        this.tree = tree;
        this.changes = store.changes(start, tree);
        List<Predicate<String>> configures = rules.configuration().stream()
                .map(part -> Glob.anyOf(List.of(part.glob())))
                .toList();
        List<Change> tests = new ArrayList<>();
        for (Change change : changes) {
            String path = change.path();
            List<Configuration> parts = IntStream.range(0, configures.size())
                    .filter(i -> configures.get(i).test(path))
                    .mapToObj(rules.configuration()::get)
                    .toList();
            boolean test = rules.tests().test(path);
            if (rules.allowed().test(path) && (test || !parts.isEmpty())) {
                allowed.add(path);
                continue;
            }
            if (!parts.isEmpty() && !TestFiles.named(path)) {
                restoreConfiguration(change, parts);
            }
            // A new fixture or snapshot stays. New code could patch the runner or shadow the product, so it goes.
            if (test && (change.before() != null || TestFiles.isCode(path))) {
                restore(change, change.before());
            }
            (test ? tests : product).add(change);
        }
        tests.stream()
                .filter(change -> change.before() != null)
                .map(Change::path)
                .forEach(altered::add);
        if (!altered.isEmpty()) {
            edits.addAll(TestEdits.between(sources(tests)));
        }
        restoreInlineTests(product.stream()
                .filter(change -> InlineTests.mayHold(change.path()))
                .toList());
    }

    private void restoreConfiguration(Change change, List<Configuration> parts) throws IOException {
        Entry before = change.before();
        Entry after = change.after();
        String old = before == null ? "" : store.text(before);
        String now = after == null ? "" : store.text(after);
        String restored = now;
        for (Configuration part : parts) {
            restored = part.restore().apply(old, restored);
        }
        if (!restored.equals(now)) {
            configuration.add(change.path());
            restore(
                    change,
                    restored.equals(old)
                            ? before
                            : store.write(
                                    requireNonNull(after == null ? before : after)
                                            .mode(),
                                    restored));
        }
    }

    private void restoreInlineTests(List<Change> files) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        List<SourceChange> sources = sources(files);
        edits.addAll(TestEdits.inline(sources));
        for (int i = 0; i < files.size(); i++) {
            Change change = files.get(i);
            String before = sources.get(i).before();
            String after = sources.get(i).after();
            if (before != null && after != null) {
                String restored = InlineTests.restore(change.path(), before, after);
                if (!restored.equals(after)) {
                    altered.add(change.path());
                    restore(change, store.write(requireNonNull(change.after()).mode(), restored));
                }
            }
        }
    }

    private void restore(Change change, @Nullable Entry to) {
        restorations.put(change.path(), new Change(change.path(), change.after(), to));
    }

    /** Both sides of each change, as text. */
    public List<SourceChange> sources(List<Change> files) throws IOException {
        store.load(files.stream()
                .flatMap(change -> Stream.of(change.before(), change.after()))
                .filter(Objects::nonNull)
                .toList());
        List<SourceChange> sources = new ArrayList<>();
        for (Change change : files) {
            Entry before = change.before();
            Entry after = change.after();
            sources.add(new SourceChange(
                    change.path(),
                    before == null ? null : store.text(before),
                    after == null ? null : store.text(after)));
        }
        return sources;
    }

    public String tree() {
        return tree;
    }

    /** The new product code with the original tests and test commands. */
    public String original() throws IOException {
        return undo(restorations.keySet());
    }

    /** The tree with the test side of these files as it was. */
    public String undo(Collection<String> paths) throws IOException {
        return store.edit(
                tree,
                restorations.values().stream()
                        .filter(change -> paths.contains(change.path()))
                        .toList());
    }

    /** Every file that {@link #original} puts back. */
    public Set<String> restored() {
        return restorations.keySet();
    }

    /** The files in which how tests are run has changed. */
    public Set<String> configuration() {
        return configuration;
    }

    /** The files whose existing tests or support changed in any way, if only in layout. */
    public Set<String> altered() {
        return altered;
    }

    /** The test files that changed with the user's leave. */
    public Set<String> allowed() {
        return allowed;
    }

    /** The edits that can change what an existing test expects. */
    public List<TestEdit> edits() {
        return edits;
    }

    public List<Change> changes() {
        return changes;
    }

    public List<Change> product() {
        return product;
    }
}
