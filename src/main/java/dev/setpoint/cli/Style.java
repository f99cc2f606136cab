package dev.setpoint.cli;

import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Words;
import dev.setpoint.workspace.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jline.utils.WCWidth;

/** Colour, width and layout. Text from goals, agents and tests goes through {@link #safe}, and stays text. */
record Style(boolean colour, int width) {
    private static final int LABEL_WIDTH = 12;

    static String safe(String text) {
        return Output.printable(text);
    }

    String bold(String text) {
        return paint("1", text);
    }

    String dim(String text) {
        return paint("2", text);
    }

    String in(Band band, String text) {
        return paint(band == Band.GREEN ? "32" : band == Band.YELLOW ? "33" : "31", text);
    }

    private String paint(String code, String text) {
        return colour ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }

    /** A label, and its text in a column beside it. Lines are not wrapped, so that commands can be copied. */
    String row(String label, String text) {
        return dim(pad(label, LABEL_WIDTH)) + safe(text).replace("\n", "\n" + " ".repeat(LABEL_WIDTH));
    }

    /** A double-line box of labelled rows. */
    String box(Band band, String title, Map<String, String> rows) {
        return box(band, title, List.copyOf(rows.entrySet()));
    }

    /** A label too long for its column gets a line of its own. */
    String box(Band band, String title, List<Map.Entry<String, String>> rows) {
        String heading = "═ " + wrap(safe(title), width - 6).get(0) + " ";
        StringBuilder box =
                new StringBuilder(in(band, "╔" + heading + "═".repeat(width - 2 - columns(heading)) + "╗") + "\n");
        int room = width - 4 - LABEL_WIDTH;
        rows.forEach(row -> {
            String label = Words.line(safe(row.getKey()), 200);
            if (columns(label) >= LABEL_WIDTH) {
                wrap(label, width - 4)
                        .forEach(
                                line -> box.append(in(band, "║ ") + dim(pad(line, width - 4)) + in(band, " ║") + "\n"));
                label = "";
            }
            List<String> lines = wrap(safe(row.getValue()), room);
            for (int i = 0; i < lines.size(); i++) {
                box.append(in(band, "║ ") + dim(pad(i == 0 ? label : "", LABEL_WIDTH)) + pad(lines.get(i), room)
                        + in(band, " ║") + "\n");
            }
        });
        return box + in(band, "╚" + "═".repeat(width - 2) + "╝");
    }

    /** Breaks at spaces where it can. A Chinese character takes two columns. */
    static List<String> wrap(String text, int room) {
        List<String> lines = new ArrayList<>();
        for (String paragraph : text.replace("\t", "  ").split("\n", -1)) {
            StringBuilder line = new StringBuilder();
            paragraph.codePoints().forEach(character -> {
                if (columns(line.toString()) + WCWidth.wcwidth(character) > room) {
                    int cut = character != ' ' && line.lastIndexOf(" ") > line.length() / 2
                            ? line.lastIndexOf(" ") + 1
                            : line.length();
                    lines.add(line.substring(0, cut).stripTrailing());
                    line.delete(0, cut);
                    if (character == ' ') {
                        return;
                    }
                }
                line.appendCodePoint(character);
            });
            lines.add(line.toString());
        }
        return lines;
    }

    static String pad(String text, int room) {
        return text + " ".repeat(Math.max(0, room - columns(text)));
    }

    static int columns(String text) {
        return text.codePoints()
                .map(character -> Math.max(0, WCWidth.wcwidth(character)))
                .sum();
    }
}
