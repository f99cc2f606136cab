package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes apart a list of test cases whose tests are in another file, so that it may grow. Any other list is compared
 * whole, since what is added to a list of exemptions or of expected values does change a test.
 */
final class Cases {
    private static final Pattern NAME = Pattern.compile("(?i)(.*_)?(tests|(test)?cases)|(?-i:.*[a-z](Tests|Cases))");
    private static final Pattern EXEMPTION = Pattern.compile(
            "(?i)skip|ignor|exclu|exempt|known|allow|fail|flak|broken|pending|todo|disabl|slow|unsupported|expected");
    private static final Pattern EXPECTATION = Pattern.compile("(?i)(expect|want).*");

    private Cases() {}

    /** One value for each case, or else the value itself. */
    static Stream<Value> of(String name, Value value) {
        List<Value.Cell> rows = value.cells();
        boolean table = rows != null
                && NAME.matcher(name).matches()
                && !EXEMPTION.matcher(name).find()
                && rows.stream().allMatch(row -> row.label().isEmpty() && isCase(row.value()));
        return rows != null && table ? rows.stream().flatMap(row -> split(row.value())) : Stream.of(value);
    }

    /** It says what it expects, holds further cases, or is a tuple. */
    private static boolean isCase(Value row) {
        List<Value.Cell> cells = row.cells();
        return cells != null
                && cells.size() > 1
                && cells.stream()
                        .map(Value.Cell::label)
                        .anyMatch(label -> label.isEmpty()
                                || EXPECTATION.matcher(label).matches()
                                || NAME.matcher(label).matches());
    }

    /** A group of cases is its other cells, alone and with each case in it. */
    private static Stream<Value> split(Value row) {
        List<Value.Cell> cells = Objects.requireNonNullElse(row.cells(), List.of());
        List<Value.Cell> groups = cells.stream()
                .filter(cell -> NAME.matcher(cell.label()).matches())
                .toList();
        if (groups.isEmpty()) {
            return Stream.of(row);
        }
        Value shared = Value.collection(
                "group", cells.stream().filter(cell -> !groups.contains(cell)).toList());
        return Stream.concat(
                Stream.of(shared),
                groups.stream()
                        .flatMap(group -> of(group.label(), group.value()).map(shared.and(group.label())::and)));
    }
}
