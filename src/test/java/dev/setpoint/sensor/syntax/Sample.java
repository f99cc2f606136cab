package dev.setpoint.sensor.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** A source file, and tables of edits to it. */
record Sample(String path, String text) {
    /**
     * Each row is {@code title | expected | old ==> new}, with further replacements after further bars.
     * {@code ¶} is a line break.
     */
    Stream<DynamicTest> table(Function<List<SourceChange>, Stream<String>> judge, String rows) {
        return rows.lines()
                .map(row -> row.split(" \\| ", -1))
                .map(cells -> dynamicTest(cells[0], () -> {
                    String edited = text;
                    for (String replacement : List.of(cells).subList(2, cells.length)) {
                        String[] sides = replacement.replace('¶', '\n').split(" ==> ?", 2);
                        assertThat(edited).contains(sides[0]);
                        int at = edited.indexOf(sides[0]);
                        edited = edited.substring(0, at) + sides[1] + edited.substring(at + sides[0].length());
                    }
                    assertThat(Source.of(path, edited).orElseThrow().errors())
                            .as("syntax errors in %s", cells[0])
                            .isZero();
                    String found = judge.apply(List.of(new SourceChange(path, text, edited)))
                            .collect(Collectors.joining(", "));
                    assertThat(found.isEmpty() ? "-" : found)
                            .as("%s: %s", path, cells[0])
                            .isEqualTo(cells[1]);
                }));
    }

    Stream<DynamicTest> edits(String rows) {
        return table(changes -> TestEdits.between(changes).stream().map(edit -> edit.kind() + " " + edit.test()), rows);
    }

    Stream<DynamicTest> remarks(Function<List<SourceChange>, List<Remark>> judge, String rows) {
        return table(changes -> judge.apply(changes).stream().map(Remark::kind), rows);
    }
}
