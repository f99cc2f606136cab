package dev.setpoint.sensor.syntax;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One side of a changed file, and what its names mean there.
 *
 * <p>A definition that both sides have stays a name, and is compared once, by itself. One that only this side has is
 * unfolded where it is used. So extracting, inlining or renaming a helper changes no test, while a new definition that
 * captures an old name changes every test that uses it.
 */
final class Reading {
    final Outline outline;
    /** The definitions that were unrolled as tables, and so are judged row by row. */
    final Set<String> tables = new HashSet<>();

    /** Whether the hooks that run before each test are read as part of it. */
    final boolean inlinesSetUp;

    /** The imported names that now come from a stand-in. */
    final Set<String> faked;

    private final Predicate<String> oneSided;
    private final Map<String, Unit> elsewhere;
    private final Map<Unit.Suite, Trace> settings = new HashMap<>();
    private final boolean messagesFirst;
    private boolean example;

    Reading(
            Outline outline,
            Predicate<String> oneSided,
            Map<String, Unit> elsewhere,
            Set<String> faked,
            boolean inlinesSetUp) {
        this.faked = faked;
        this.inlinesSetUp = inlinesSetUp;
        this.outline = outline;
        this.oneSided = oneSided;
        this.elsewhere = elsewhere;
        this.messagesFirst =
                source().text.contains("org.junit.Assert") || source().text.contains("junit.framework");
    }

    Source source() {
        return outline.source;
    }

    boolean putsMessagesFirst() {
        return messagesFirst;
    }

    /** In a Go example, what is printed is what is checked. */
    boolean printsExpectations() {
        return example;
    }

    Optional<Unit> definition(String name, Unit.Suite suite) {
        for (Unit.Suite at = suite; at != null; at = at.parent) {
            Unit unit = at.definitions.get(name.replace("!", ""));
            if (unit != null && unit.kind() == Unit.Kind.DEFINITION) {
                return Optional.of(unit);
            }
        }
        return Optional.empty();
    }

    Optional<Unit> unfolded(String name, Unit.Suite suite) {
        Optional<Unit> own = definition(name, suite);
        return own.isPresent()
                ? own.filter(unit -> unit.code().exists() && oneSided.test(unit.name()))
                : Optional.ofNullable(elsewhere.get(name));
    }

    /** A name that stays a name. It means something else once an inner suite defines it again. */
    Value free(String name, Unit.Suite suite) {
        Value value = Value.atom(faked.contains(name) ? "faked " + name : outline.aliases.getOrDefault(name, name));
        int definitions = 0;
        for (Unit.Suite at = suite; at != null; at = at.parent) {
            definitions += at.definitions.containsKey(name) ? 1 : 0;
        }
        return definitions > 1 ? value.and("shadowed " + definitions) : value;
    }

    /** Whether a name such as {@code t} or {@code fail} was bound to something that can't fail the test. */
    boolean shadows(String name, Trace trace) {
        Value local = trace.local(name);
        return local != null && Stream.of("t", "tb", "b", "f").map(Value::atom).noneMatch(local::is);
    }

    boolean isLiteral(String name) {
        return definition(name, outline.top)
                .filter(unit -> unit.code().role == Role.SEQUENCE || unit.code().role == Role.STRUCTURE)
                .isPresent();
    }

    Node resolveType(Node type) {
        Node named = type.is("pointer_type") ? type.child(0) : type;
        return named.is("type_identifier")
                ? definition(named.text(), outline.top)
                        .map(unit -> unit.code().get("type"))
                        .orElse(named)
                : named;
    }

    List<Fact> facts(Unit unit) {
        Trace trace = new Trace();
        example = source().language == Language.GO && unit.name().startsWith("Example");
        if (unit.kind() == Unit.Kind.TEST) {
            for (Unit.Suite suite : unit.suite().lineage()) {
                Trace setting = setting(suite);
                setting.overrides.forEach(trace::override);
                setting.excuses().forEach(trace::excuse);
            }
            outline.eclipsing(unit).ifPresent(only -> trace.excuse(Fact.EXCUSE + "only"));
            if (unit.node().role == Role.CALL) {
                definition(Call.of(unit.node()).root(), unit.suite())
                        .filter(fake -> fake.code().isFunction()
                                || Call.path(fake.code()).stream().anyMatch(Idioms::excuses))
                        .ifPresent(
                                fake -> trace.excuse(Fact.EXCUSE + fake.code().compact()));
            }
            new Instances(unit, trace, this).run();
        } else {
            support(unit, trace);
        }
        return trace.facts;
    }

    /** What a suite's marks and hooks do to the tests in it. The hooks' own content is compared separately. */
    private Trace setting(Unit.Suite suite) {
        Trace known = settings.get(suite);
        if (known != null) {
            return known;
        }
        Trace setting = new Trace();
        suite.excuses.keySet().forEach(excuse -> setting.excuse(Fact.EXCUSE + excuse));
        for (Unit hook : suite.hooks) {
            Trace trace = new Trace();
            support(hook, trace);
            if (!inlinesSetUp || !SetUp.function(hook, this).exists()) {
                trace.overrides.keySet().forEach(name -> setting.override(name, Value.TRUE));
            }
            trace.excuses().forEach(setting::excuse);
        }
        settings.put(suite, setting);
        return setting;
    }

    Trace support(Unit unit, Trace trace) {
        Expressions expressions = new Expressions(trace, this, unit.suite());
        Node code = unit.code();
        Node function = unit.kind() == Unit.Kind.HOOK
                        && code.role == Role.CALL
                        && Call.of(code).name().matches("(before|after).*")
                ? Call.of(code).callback()
                : code;
        Stream.concat(unit.marks().stream(), code.is("mod_item") ? unit.suite().marks.stream() : Stream.empty())
                .filter(mark -> Idioms.excuses(Outline.markName(mark))
                        && !mark.compact().equals("#[cfg(test)]"))
                .forEach(mark -> trace.excuse(Fact.EXCUSE + mark.compact()));
        if (function.isFunction()) {
            Value result = expressions.enter(function, Expressions.placeholders(function));
            if (unit.kind() == Unit.Kind.DEFINITION) {
                // Skips and mocks outlast the helper, and so reach the tests that call it.
                Set<String> effects = new HashSet<>(trace.excuses());
                trace.overrides.forEach((name, value) -> {
                    if (value.is(Value.MOCKED) && outline.mentions.getOrDefault(name, 0) > 1) {
                        effects.add("mocks " + name);
                    }
                });
                trace.facts.add(
                        new Fact(Fact.Kind.ASSERTION, result.and("result").key(), effects));
            }
            unit.marks().stream()
                    .filter(mark -> Outline.markName(mark).matches("fixture|(Before|After).*"))
                    .forEach(mark -> trace.emit(
                            Fact.Kind.SETUP, Value.atom(mark.compact().replace("()", ""))));
        } else if (code.is("type_spec") || code.is("struct_item")) {
            trace.emit(Fact.Kind.SETUP, Value.atom("type"));
        } else if (unit.kind() == Unit.Kind.DEFINITION
                || code.role == Role.BINDING
                || (code.is("assignment") && code.child(0).role == Role.NAME)) {
            Value value = expressions.value(unit.kind() == Unit.Kind.HOOK ? code.get("value", "right") : code);
            boolean mock = unit.marks().stream()
                    .anyMatch(mark -> Outline.markName(mark).startsWith("Mock"));
            Value whole = mock ? value.and(Value.MOCKED) : value;
            (outline.hasTests() ? Stream.of(whole) : Cases.of(unit.name(), whole))
                    .forEach(part -> trace.emit(Fact.Kind.ASSERTION, part));
        } else if (code.is("mod_item")) {
            trace.emit(Fact.Kind.ACTION, Value.atom(code.name()));
        } else {
            expressions.statements.run(code);
        }
        return trace;
    }
}
