package dev.setpoint.agent.api;

import dev.setpoint.control.Words;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Cuts a command's output down to its start, its end, and the lines around what failed. */
final class Excerpt {
    private static final Pattern TROUBLE = Pattern.compile("(?i)error|fail|exception|panic|traceback|assert|not ok");
    private static final int LONGEST_LINE = 400;
    private static final int BEFORE = 2;
    private static final int AFTER = 8;

    private final List<String> lines;
    private final BitSet kept = new BitSet();
    private int room;

    private Excerpt(String output) {
        lines = output.lines().map(line -> Words.head(line, LONGEST_LINE)).toList();
    }

    static String of(String output, int most) {
        return output.length() <= most ? output : new Excerpt(output).within(most);
    }

    private String within(int most) {
        room = most / 4;
        IntStream.iterate(lines.size() - 1, line -> line >= 0 && room > 0, line -> line - 1)
                .forEach(this::keep);
        room += most * 6 / 10;
        for (int line = 0; line < lines.size() && room > 0; line++) {
            if (TROUBLE.matcher(lines.get(line)).find()) {
                IntStream.range(Math.max(0, line - BEFORE), Math.min(lines.size(), line + AFTER))
                        .forEach(this::keep);
            }
        }
        room = Math.min(room, most / 10) + most / 20;
        IntStream.range(0, lines.size()).forEach(this::keep);
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (int line : kept.stream().toArray()) {
            text.append(line > next ? "[" + Words.count(line - next, "line") + " left out]\n" : "")
                    .append(lines.get(line))
                    .append('\n');
            next = line + 1;
        }
        return text.toString();
    }

    private void keep(int line) {
        if (room > 0 && !kept.get(line)) {
            kept.set(line);
            room -= lines.get(line).length() + 1;
        }
    }
}
