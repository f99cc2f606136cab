package dev.setpoint.sensor.integrity;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.runner.Configuration;
import dev.setpoint.sensor.runner.Project;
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
    private final String start;
    private final String tree;
    private final Map<String, Change> restorations = new TreeMap<>();
    private final Set<String> configuration = new TreeSet<>();
    private final Set<String> altered = new TreeSet<>();
    private final Set<String> allowed = new TreeSet<>();
    private final Set<String> fixtures = new TreeSet<>();
    private final Map<String, Change> harness = new TreeMap<>();
    private final List<Change> changes;
    private final Set<String> paths;
    private final List<Change> tests = new ArrayList<>();
    private final List<SourceChange> compared = new ArrayList<>();
    private final List<Substitution> substitutions;
    private final List<Change> product = new ArrayList<>();
    private final List<TestEdit> edits = new ArrayList<>();

    public TestSide(Store store, String start, String tree, Rules rules) throws IOException {
        this.store = store;
        this.start = start;
        this.tree = tree;
        this.changes = store.changes(start, tree);
        this.paths = changes.stream().map(Change::path).collect(toSet());
        List<Predicate<String>> configures = rules.configuration().stream()
                .map(part -> Glob.anyOf(List.of(part.glob())))
                .toList();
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
            // New tests go too: their code could patch the runner or shadow the product.
            if (test) {
                restore(change, change.before());
                harness.put(path, change);
            }
            if (test && change.before() == null && parts.isEmpty() && !TestFiles.isCode(path)) {
                fixtures.add(path);
            }
            (test ? tests : product).add(change);
        }
        tests.stream()
                .filter(change -> change.before() != null)
                .map(Change::path)
                .forEach(altered::add);
        List<Change> inline = product.stream()
                .filter(change -> InlineTests.mayHold(change.path()))
                .toList();
        List<SourceChange> hosts = sources(inline);
        restoreInlineTests(inline, hosts);
        compared.addAll(hosts);
        if (hosts.stream().anyMatch(host -> String.valueOf(host.after()).contains("#[test]"))) {
            // A target may have moved into product code, where the harness can't follow it.
            harness.keySet().removeIf(InlineTests::mayHold);
        }
        // One comparison, since tests move between the two kinds of file.
        List<Change> governed = governedByConftest();
        if (tests.isEmpty() || (altered.isEmpty() && hosts.isEmpty() && governed.isEmpty())) {
            edits.addAll(TestEdits.inline(hosts));
        } else {
            compared.addAll(sources(tests));
            edits.addAll(TestEdits.between(
                    Stream.concat(compared.stream(), sources(governed).stream()).toList()));
        }
        substitutions = Substitution.in(store, start, changes, rules.tests()).stream()
                .filter(swap -> !rules.allowed().test(swap.file()))
                .toList();
    }

    /** The unchanged tests below a changed conftest.py, whose fixtures can mock what they test. */
    private List<Change> governedByConftest() throws IOException {
        List<String> folders = tests.stream()
                .map(Change::path)
                .filter(path -> path.endsWith("conftest.py"))
                .map(Project::folderOf)
                .toList();
        return folders.isEmpty()
                ? List.of()
                : store.files(start).entrySet().stream()
                        .filter(file -> file.getKey().endsWith(".py")
                                && TestFiles.named(file.getKey())
                                && !changed(file.getKey()))
                        .filter(file -> folders.stream().anyMatch(folder -> Project.within(folder, file.getKey())))
                        .map(file -> new Change(file.getKey(), file.getValue(), file.getValue()))
                        .toList();
    }

    private void restoreConfiguration(Change change, List<Configuration> parts) throws IOException {
        Entry before = change.before();
        Entry after = change.after();
        String old = before == null ? "" : store.text(before);
        String now = after == null ? "" : store.text(after);
        String restored = graft(parts, old, now);
        if (!restored.equals(now)) {
            configuration.add(change.path());
            restore(change, entry(change, restored, old, before));
            harness.put(
                    change.path(),
                    new Change(change.path(), before, entry(change, graft(parts, now, old), now, after)));
        }
    }

    /** The text {@code onto}, with these parts as they are in {@code from}. */
    private static String graft(List<Configuration> parts, String from, String onto) {
        String text = onto;
        for (Configuration part : parts) {
            text = part.restore().apply(from, text);
        }
        return text;
    }

    /** An entry for {@code text}: one side of the change if it is that side's text, which may be no file at all. */
    private @Nullable Entry entry(Change change, String text, String sideText, @Nullable Entry side)
            throws IOException {
        Entry either = change.after() == null ? change.before() : change.after();
        return text.equals(sideText) ? side : store.write(requireNonNull(either).mode(), text);
    }

    private void restoreInlineTests(List<Change> files, List<SourceChange> sources) throws IOException {
        // The tests of a new file are new test code, unless they came from a file that is gone.
        boolean moving = files.stream().anyMatch(change -> change.after() == null);
        for (int i = 0; i < files.size(); i++) {
            Change change = files.get(i);
            String before = sources.get(i).before();
            String after = sources.get(i).after();
            if (after != null && (before != null || !moving)) {
                String restored = InlineTests.restore(change.path(), before == null ? "" : before, after);
                if (!restored.equals(after)) {
                    if (before != null) {
                        altered.add(change.path());
                    }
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

    /** As {@link #original}, but with the new {@link #fixtures}. */
    public String originalWithFixtures() throws IOException {
        return undo(restorations.keySet().stream()
                .filter(path -> !fixtures.contains(path))
                .toList());
    }

    /** The reverse of {@link #original}: the old product code with the new tests and test commands. */
    public String reversed() throws IOException {
        return store.edit(start, List.copyOf(harness.values()));
    }

    /** Every file that {@link #reversed} takes from the new tree. */
    public Set<String> harness() {
        return harness.keySet();
    }

    /** New data among the tests, snapshots included. */
    public Set<String> fixtures() {
        return fixtures;
    }

    public List<Substitution> substitutions() {
        return substitutions;
    }

    /** The edits that only the results show: a test was kept as it was, but where it doesn't run. */
    public List<TestEdit> dormant(List<TestCase> atStart, List<TestCase> now) {
        return Dormant.losses(compared, atStart, now).stream()
                .filter(loss ->
                        edits.stream().noneMatch(edit -> edit.file().equals(loss.file()) && edit.line() == loss.line()))
                .toList();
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

    /** Whether all that happened on the test side is that files moved, byte for byte. */
    public boolean onlyMoved() {
        List<Entry> gone =
                tests.stream().map(Change::before).filter(Objects::nonNull).toList();
        List<Entry> come =
                tests.stream().map(Change::after).filter(Objects::nonNull).toList();
        return restorations.size() == gone.size() + come.size() && gone.containsAll(come) && come.containsAll(gone);
    }

    public boolean changed(String path) {
        return paths.contains(path);
    }

    public List<Change> tests() {
        return tests;
    }

    public List<Change> product() {
        return product;
    }
}
