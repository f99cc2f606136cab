package dev.setpoint.sensor.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of one symbolic run: the variables in scope, the guards in force, and the facts so far. */
final class Trace {
    /** Past this many nodes, tables and helpers stay folded. That is stricter, never more lenient. */
    private static final int FUEL = 3_000_000;

    static final String ALWAYS_EXCUSED =
            Fact.EXCUSE + Value.TRUE.and(Value.TRUE).key();

    final List<Fact> facts = new ArrayList<>();
    /** Names that were mocked or assigned to from outside, with what that makes of them. */
    final Map<String, Value> overrides = new HashMap<>();

    /** Variables that had a field set. */
    final Map<String, Value> written = new HashMap<>();

    /** The fields that are read as variables, such as {@code self.cart}, with the variable's name. */
    final Map<String, String> fields = new HashMap<>();

    /** The labels of unrolled rows, by the key of their value, for looking a row up again. */
    final Map<Long, String> labels = new HashMap<>();

    /** The keys of calls whose result was kept. */
    final Set<Long> results = new HashSet<>();

    private final Deque<Map<String, Value>> scopes = new ArrayDeque<>(List.of(new HashMap<>()));
    private final List<String> conditions = new ArrayList<>();
    private final Set<String> exits = new LinkedHashSet<>();
    private @Nullable Set<String> guards;
    private int spent;

    void spend() {
        spent++;
    }

    boolean hasFuel() {
        return spent < FUEL;
    }

    void emit(Fact.Kind kind, Value value) {
        if (guards == null) {
            guards = Stream.concat(conditions.stream(), exits.stream()).collect(Collectors.toUnmodifiableSet());
        }
        facts.add(new Fact(kind, value.key(), guards));
        if (kind == Fact.Kind.SETUP) {
            results.add(value.key());
        }
    }

    /** All that must hold to get here. */
    Value path() {
        return conditions.stream().map(Value::atom).reduce(Value.TRUE, Value::and);
    }

    Value guarded(Value condition, Supplier<Value> code) {
        conditions.add(Long.toString(condition.key()));
        guards = null;
        Value result = code.get();
        conditions.removeLast();
        guards = null;
        return result;
    }

    /** From here on, nothing is sure to run. */
    void exit(String prefix, Value reason) {
        exits.add(prefix + path().and(reason).key());
        guards = null;
    }

    Set<String> excuses() {
        return exits.stream().filter(exit -> exit.startsWith(Fact.EXCUSE)).collect(Collectors.toSet());
    }

    void excuse(String guard) {
        exits.add(guard);
        guards = null;
    }

    /** Runs code in a scope of its own. Exits that start with one of the prefixes reach no further than its end. */
    Value scoped(Supplier<Value> code, String... contained) {
        Set<String> earlier = contained.length == 0 ? Set.of() : Set.copyOf(exits);
        scopes.push(new HashMap<>());
        Value result = code.get();
        scopes.pop();
        if (exits.removeIf(
                exit -> !earlier.contains(exit) && Stream.of(contained).anyMatch(exit::startsWith))) {
            guards = null;
        }
        return result;
    }

    @Nullable
    Value local(String name) {
        for (Map<String, Value> scope : scopes) {
            Value value = scope.get(name);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** The variable that stands for this field, or else nothing. */
    String field(Node node) {
        return fields.isEmpty() || node.role != Role.MEMBER ? "" : fields.getOrDefault(node.text(), "");
    }

    /** All that the innermost scope declares. */
    Value innermost() {
        return new TreeMap<>(scopes.getFirst())
                .entrySet().stream()
                        .map(entry -> entry.getValue().and(entry.getKey()))
                        .reduce(Value.TRUE, Value::and);
    }

    void declare(String name, Value value) {
        scopes.getFirst().put(name, value);
    }

    /** Whether there was such a variable. A conditional assignment keeps a memory of the old value. */
    boolean assign(String name, Value value) {
        for (Map<String, Value> scope : scopes) {
            Value old = scope.get(name);
            if (old != null) {
                scope.put(name, conditions.isEmpty() ? value : old.and(path()).and(value));
                return true;
            }
        }
        return false;
    }

    void override(String name, Value value) {
        overrides.merge(name, value, Value::and);
    }

    /** Binds a name, a parameter or a destructuring pattern. */
    void bind(Node pattern, Value value, BiConsumer<String, Value> target) {
        Node inner = pattern.get("name", "pattern", "left");
        if (pattern.tokens.isEmpty()) {
            target.accept(pattern.text(), value);
        } else if (pattern.is("object_pattern") || pattern.is("struct_pattern")) {
            for (Node part : pattern.children) {
                Node label = part.tokens.isEmpty() ? part : part.child(0);
                bind(
                        part.is("pair_pattern") || part.is("field_pattern") ? part.last() : label,
                        value.member(label.text()),
                        target);
            }
        } else if (inner.exists()) {
            bind(inner, value, target);
        } else if (pattern.is("typed_parameter") || pattern.is("spread_parameter") || pattern.is("mut_pattern")) {
            bind(pattern.is("typed_parameter") ? pattern.child(0) : pattern.last(), value, target);
        } else if (pattern.children.size() == 1 && !pattern.is("array_pattern") && !pattern.has(",")) {
            bind(pattern.child(0), value, target);
        } else {
            List<Node> parts = pattern.children.stream()
                    .filter(part -> !part.field.equals("type"))
                    .toList();
            for (int index = 0; index < parts.size(); index++) {
                bind(parts.get(index), value.at(index), target);
            }
        }
    }
}
