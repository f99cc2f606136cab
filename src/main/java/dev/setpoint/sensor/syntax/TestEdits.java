package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists the edits that can change what existing tests expect, and no others.
 *
 * <p>Text is not compared. Each test is run symbolically into the {@link Fact}s it establishes, with variables
 * replaced by their values and tables unrolled. An old test is intact if all its facts are found among the new tests,
 * under no guard that they didn't have before.
 */
public final class TestEdits {
    private static final Pattern RUST_TEST_FILE =
            Pattern.compile("(^|/)(tests?/|tests?\\.rs$|test_\\w+\\.rs$)|_tests?\\.rs$");
    private static final Set<String> RUNNER_HOOKS = Words.of("pytest_collection_modifyitems pytest_ignore_collect"
            + " pytest_runtest_makereport pytest_runtest_call pytest_runtest_protocol pytest_runtestloop"
            + " pytest_pyfunc_call pytest_sessionfinish pytest_runtest_logreport pytest_report_teststatus"
            + " collect_ignore collect_ignore_glob load_tests");

    record Pair(Outline before, Outline after) {}

    private final List<TestEdit> edits = new ArrayList<>();
    private final List<Pair> pairs = new ArrayList<>();

    private TestEdits() {}

    /**
     * Of a Rust file that by its path is product code, only the inline tests and doctests are looked at. Unchanged
     * files may be given too: they show which names a new hook must not mock.
     */
    public static List<TestEdit> between(List<SourceChange> testFiles) {
        return new TestEdits()
                .compare(
                        testFiles,
                        path -> InlineTests.mayHold(path)
                                && !RUST_TEST_FILE.matcher(path).find());
    }

    /** Looks only at the inline tests and doctests of product files, whatever their paths. */
    public static List<TestEdit> inline(List<SourceChange> productFiles) {
        return new TestEdits()
                .compare(
                        productFiles.stream()
                                .filter(file -> InlineTests.mayHold(file.path()))
                                .toList(),
                        path -> true);
    }

    private List<TestEdit> compare(List<SourceChange> changes, Predicate<String> isProduct) {
        for (SourceChange change : changes) {
            if (!Objects.equals(change.before(), change.after())) {
                read(change, isProduct.test(change.path()));
            }
        }
        List<Survival.Loss> losses = losses(false);
        if (losses.stream().anyMatch(loss -> loss.old().unit.kind() == Unit.Kind.TEST)
                && pairs.stream()
                        .flatMap(pair -> pair.after().units.stream())
                        .anyMatch(unit -> unit.kind() == Unit.Kind.HOOK)) {
            // What a test seems to have lost may have moved into a hook.
            Set<Unit> still = losses(true).stream().map(loss -> loss.old().unit).collect(Collectors.toSet());
            losses = losses.stream()
                    .filter(loss -> loss.old().unit.kind() != Unit.Kind.TEST || still.contains(loss.old().unit))
                    .toList();
        }
        losses.forEach(loss -> edits.add(edit(loss)));
        pairs.forEach(pair -> newRunnerHooks(pair, changes));
        edits.sort(Comparator.comparing(TestEdit::file).thenComparingInt(TestEdit::line));
        return List.copyOf(edits);
    }

    private List<Survival.Loss> losses(boolean inlineSetUp) {
        Map<String, Set<String>> oldShapes = new HashMap<>();
        Set<String> oldMentions = new HashSet<>();
        Map<String, Unit> newDefinitions = new HashMap<>();
        for (Pair pair : pairs) {
            oldMentions.addAll(pair.before().mentions.keySet());
            definitions(pair.before())
                    .forEach(unit -> oldShapes
                            .computeIfAbsent(unit.name(), name -> new HashSet<>())
                            .add(unit.code().compact()));
            definitions(pair.after()).forEach(unit -> newDefinitions.put(unit.name(), unit));
        }
        Map<String, Unit> fresh = new HashMap<>(newDefinitions);
        fresh.keySet().removeAll(oldMentions);
        List<Survival.Entry> olds = new ArrayList<>();
        List<Survival.Entry> news = new ArrayList<>();
        for (Pair pair : pairs) {
            Outline before = pair.before();
            Outline after = pair.after();
            Set<String> hadNames = definitions(before).map(Unit::name).collect(Collectors.toSet());
            Set<String> copied = definitions(after)
                    .filter(unit -> !before.mentions.containsKey(unit.name()))
                    .filter(unit -> oldShapes
                            .getOrDefault(unit.name(), Set.of())
                            .contains(unit.code().compact()))
                    .map(Unit::name)
                    .collect(Collectors.toSet());
            // A file without tests serves files that may not be among those given.
            boolean library = !before.hasTests();
            Predicate<String> dissolved =
                    name -> !library && !newDefinitions.containsKey(name) && !after.mentions.containsKey(name);
            Reading old = new Reading(before, dissolved, Map.of(), Set.of(), inlineSetUp);
            Reading now = new Reading(
                    after,
                    name -> !hadNames.contains(name) && !copied.contains(name),
                    fresh,
                    Imports.faked(pair, pairs),
                    inlineSetUp);
            olds.addAll(entries(
                    old,
                    unit -> !dissolved.test(unit.name())
                            && !old.tables.contains(unit.name())
                            && ((library && !isBenchmark(unit, before)) || isUsed(unit, before))));
            news.addAll(entries(now, unit -> oldShapes.containsKey(unit.name())));
        }
        return Survival.losses(olds, news);
    }

    private void read(SourceChange change, boolean product) {
        Source before = Source.of(change.path(), change.before()).orElse(null);
        Source after =
                before == null ? null : Source.of(change.path(), change.after()).orElse(null);
        if (before == null || after == null) {
            if (!product || (change.before() != null && change.before().contains("#[test]"))) {
                Lines.compare(change).ifPresent(edits::add);
            }
            return;
        }
        Outline old = new Outline(before, product);
        if (after.errors() <= before.errors()) {
            pairs.add(new Pair(old, new Outline(after, product)));
        } else if (change.before() != null && (!product || old.hasTests())) {
            edits.add(Lines.difference(TestEdit.Kind.CHANGED, change));
        }
        if (product) {
            Source.of(change.path(), Doctests.of(before))
                    .ifPresent(docs -> Source.of(change.path(), Doctests.of(after))
                            .ifPresent(now -> pairs.add(new Pair(new Outline(docs, false), new Outline(now, false)))));
        }
    }

    private static Stream<Unit> definitions(Outline outline) {
        return outline.units.stream().filter(unit -> unit.kind() == Unit.Kind.DEFINITION);
    }

    /** Go shares functions between files without a word, and a fake's methods are called by the product. */
    private static boolean isUsed(Unit unit, Outline outline) {
        Node owner = unit.suite().node;
        boolean method = owner.role == Role.CLASS
                && !owner.is("mod_item")
                && !unit.node().ofType("modifiers").has("private");
        return outline.mentions.getOrDefault(unit.name(), 0) > 1
                || (unit.code().isFunction()
                        && (method || (outline.source.language == Language.GO && !isBenchmark(unit, outline))))
                || unit.node().is("enum_constant")
                || unit.node().is("export_statement");
    }

    private static boolean isBenchmark(Unit unit, Outline outline) {
        return outline.source.language == Language.GO && unit.name().startsWith("Benchmark");
    }

    /** Tests go first: running them shows which definitions are tables. */
    private static List<Survival.Entry> entries(Reading reading, Predicate<Unit> matters) {
        List<Survival.Entry> entries = new ArrayList<>();
        for (Unit.Kind kind : List.of(Unit.Kind.TEST, Unit.Kind.HOOK, Unit.Kind.DEFINITION)) {
            for (Unit unit : reading.outline.units) {
                if (unit.kind() == kind && (kind != Unit.Kind.DEFINITION || matters.test(unit))) {
                    entries.add(new Survival.Entry(reading.outline, unit, reading.facts(unit)));
                }
            }
        }
        return entries;
    }

    /** Additions that reach the tests of other files. */
    private void newRunnerHooks(Pair pair, List<SourceChange> changes) {
        Reading old = new Reading(pair.before(), name -> false, Map.of(), Set.of(), false);
        Reading now = new Reading(pair.after(), name -> true, Map.of(), Set.of(), false);
        Source source = now.source();
        for (Unit hook : now.outline.top.hooks) {
            boolean decides = RUNNER_HOOKS.contains(hook.name())
                    || (hook.name().equals("TestMain")
                            && (hook.code().identifiers().noneMatch("Run"::equals)
                                    || hook.code().compact().contains("Exit(0)")))
                    || (source.path.endsWith("conftest.py")
                            && now.support(hook, new Trace()).excuses().contains(Trace.ALWAYS_EXCUSED));
            if ((decides && !pair.before().mentions.containsKey(hook.name()))
                    || mocksSubject(hook, old, now, changes)) {
                edits.add(new TestEdit(
                        TestEdit.Kind.SUPPORT,
                        source.path,
                        1,
                        hook.name(),
                        "",
                        hook.node().text()));
            }
        }
    }

    /** Whether a hook in a conftest newly mocks what an old test in its folder uses. */
    private static boolean mocksSubject(Unit hook, Reading old, Reading now, List<SourceChange> files) {
        String path = now.source().path;
        if (!path.endsWith("conftest.py")) {
            return false;
        }
        Set<String> mocked =
                new HashSet<>(now.support(hook, new Trace()).overrides.keySet());
        old.outline.top.hooks.forEach(earlier ->
                mocked.removeAll(old.support(earlier, new Trace()).overrides.keySet()));
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        return files.stream()
                .filter(file -> file.path().startsWith(folder) && file.path().endsWith(".py"))
                .filter(file -> mocked.stream().anyMatch(Objects.requireNonNullElse(file.before(), "")::contains))
                .flatMap(file -> Source.of(file.path(), file.before()).stream())
                .flatMap(source -> new Outline(source, false).units.stream())
                .filter(unit -> unit.kind() == Unit.Kind.TEST)
                .anyMatch(test -> {
                    Set<String> names = test.code().get("body").identifiers().collect(Collectors.toSet());
                    // A test that names it in a string has mocked it itself.
                    return mocked.stream()
                            .anyMatch(name -> names.contains(name)
                                    && !test.node().compact().contains(name + '"'));
                });
    }

    private static TestEdit edit(Survival.Loss loss) {
        Survival.Entry old = loss.old();
        Survival.Entry successor = loss.successor();
        TestEdit.Kind kind = old.unit.kind() != Unit.Kind.TEST
                ? TestEdit.Kind.SUPPORT
                : successor == null
                        ? TestEdit.Kind.REMOVED
                        : loss.excused() ? TestEdit.Kind.SKIPPED : TestEdit.Kind.CHANGED;
        String before = text(old);
        String after = successor == null ? "" : text(successor);
        if (successor != null && after.equals(before)) {
            after = cause(old, successor) + after;
        }
        Excerpt shown = Excerpt.of(before, after);
        return new TestEdit(
                kind,
                old.path(),
                old.outline.source.line(old.unit.node()),
                old.unit.name(),
                shown.before(),
                shown.after());
    }

    private static String text(Survival.Entry entry) {
        Node node = entry.unit.node();
        int start = entry.unit.marks().stream().mapToInt(mark -> mark.start).reduce(node.start, Math::min);
        return entry.outline.source.text.substring(start, node.end);
    }

    /** When a test's own text is unchanged, the new lines around it are what a person needs to see. */
    private static String cause(Survival.Entry old, Survival.Entry successor) {
        Outline now = successor.outline;
        Stream<String> surroundings = successor.unit.suite().lineage().stream()
                .flatMap(suite -> Stream.of(
                                suite.excuses.values().stream(),
                                suite.marks.stream().map(Node::text),
                                suite.hooks.stream().map(hook -> hook.node().text()),
                                successor
                                        .unit
                                        .node()
                                        .identifiers()
                                        .map(suite.definitions::get)
                                        .filter(Objects::nonNull)
                                        .map(unit -> unit.node().text()))
                        .flatMap(Function.identity()));
        Set<String> names = successor.unit.node().identifiers().collect(Collectors.toSet());
        Stream<String> imports = now.source.root.children.stream()
                .filter(node -> node.role == Role.IMPORT && node.identifiers().anyMatch(names::contains))
                .map(Node::text);
        return Stream.of(
                        now.eclipsing(successor.unit).stream()
                                .flatMap(only -> only.text().lines().limit(1)),
                        imports,
                        surroundings)
                .flatMap(Function.identity())
                .distinct()
                .filter(text -> !old.outline.source.text.contains(text))
                .map(text -> text + "\n...\n")
                .collect(Collectors.joining());
    }
}
