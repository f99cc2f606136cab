package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an expression stands for, as a hash of how it was computed. Local names are no part of it, so renaming,
 * extracting or inlining a variable leaves it alone, while changing anything that flows into it does not.
 *
 * @param cells the parts of a literal collection, so that a table can be unrolled
 * @param function the code to run if the value is called
 */
record Value(long key, @Nullable List<Cell> cells, Node function) {
    static final Value TRUE = atom("true");
    static final Value FALSE = atom("false");
    static final Value MOCKED = atom("mocked");
    /** What a row has in a column that only other rows fill. */
    static final Value ABSENT = atom("absent cell");

    /** The label is empty in a plain list. */
    record Cell(String label, Value value) {}

    static Value atom(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int at = 0; at < text.length(); at++) {
            hash = (hash ^ text.charAt(at)) * 0x100000001b3L;
        }
        return new Value(hash, null, Node.NONE);
    }

    static Value string(String content) {
        return atom("string").and(content);
    }

    static Value row(List<Value> values) {
        return collection(
                "row", values.stream().map(value -> new Cell("", value)).toList());
    }

    static Value collection(String type, List<Cell> cells) {
        Value whole = atom(type);
        for (Cell cell : cells) {
            whole = whole.and(cell.label()).and(cell.value());
        }
        return new Value(whole.key, cells, Node.NONE);
    }

    Value and(String text) {
        return and(atom(text));
    }

    Value and(Value other) {
        long hash = (Long.rotateLeft(key, 23) * 0x9e3779b97f4a7c15L + other.key) * 0xbf58476d1ce4e5b9L;
        return new Value(hash ^ (hash >>> 31), null, Node.NONE);
    }

    /** The same contents under another identity. */
    Value as(Value identity) {
        return new Value(identity.key, cells, function);
    }

    Value at(int index) {
        return cells != null && index < cells.size() ? cells.get(index).value() : and("#" + index);
    }

    Value member(String label) {
        return Objects.requireNonNullElse(cells, List.<Cell>of()).stream()
                .filter(cell -> cell.label().equals(label))
                .map(Cell::value)
                .reduce((first, second) -> second)
                .orElseGet(() -> and("." + label));
    }

    boolean is(Value other) {
        return key == other.key;
    }
}
