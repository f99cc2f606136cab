package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Words;
import dev.setpoint.language.Language;
import dev.setpoint.workspace.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Colour, language and layout. Text from goals, agents and tests goes through {@link #safe}, and stays text.
 *
 * @param flows whether lines outside boxes are wrapped too, as they are on a terminal
 */
record Style(boolean colour, int width, boolean flows, Language language) {

    private static final int LABEL_WIDTH = 12;
    private static final int NARROW = 40;
    private static final int NARROW_FOR_ROWS = 64;
    private static final String NOTE = "    ";
    private static final Pattern PAINT = Pattern.compile("\u001b\\[(0|1|2|3[1236])m");

    static String safe(String text) {
        return Output.printable(text);
    }

    /** A finished line, in which nothing but this style's own colours can act on a terminal. */
    String guarded(String line) {
        StringBuilder guarded = new StringBuilder();
        int from = 0;
        for (Matcher paint = PAINT.matcher(line); colour && paint.find(); from = paint.end()) {
            guarded.append(safe(line.substring(from, paint.start()))).append(paint.group());
        }
        return guarded + safe(line.substring(from));
    }

    /** Setpoint's own wording, with whatever it quotes, for this reader. */
    String words(String english) {
        return language.translate(safe(english));
    }

    String bold(String text) {
        return paint("1", text);
    }

    String dim(String text) {
        return paint("2", text);
    }

    String accent(String text) {
        return paint("36", text);
    }

    String in(Band band, String text) {
        return paint(band == Band.GREEN ? "32" : band == Band.YELLOW ? "33" : "31", text);
    }

    private String paint(String code, String text) {
        return colour && !text.isEmpty() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }

    /** {@code text}, with the lines after its first indented. */
    String flow(String text, int indent) {
        return String.join("\n" + " ".repeat(indent), lines(text, width - indent));
    }

    /** {@code text} after a painted lead, such as an outcome. */
    String after(String lead, UnaryOperator<String> paint, String text) {
        String all = flow(lead + text, 0);
        return all.startsWith(lead) ? paint.apply(lead) + all.substring(lead.length()) : all;
    }

    /** A heading, ruled off on a terminal. */
    String heading(String text) {
        return flows
                ? "\n" + accent("── ") + bold(text)
                        + accent(" " + "─".repeat(Math.max(0, width - 4 - Columns.of(text))))
                : bold(text);
    }

    /** A label, and Setpoint's wording in a column beside it. */
    String row(String label, String wording) {
        return quote(label, words(wording));
    }

    /** Like {@link #row}, for somebody else's text. */
    String quote(String label, String text) {
        return beside(
                label,
                lines(safe(text), width - rowIndent()).stream()
                        .map(line -> line.startsWith(NOTE) ? dim(line) : marked(line)));
    }

    /** Like {@link #quote}, for commands and names. They are never wrapped, so that they can be copied. */
    String literal(String label, String text) {
        return beside(label, safe(text).lines().map(this::accent));
    }

    private String beside(String label, Stream<String> lines) {
        String indent = "\n" + " ".repeat(rowIndent());
        String name = label(label);
        return (Columns.of(name) < rowIndent() ? dim(Columns.pad(name, rowIndent())) : dim(name) + indent)
                + lines.collect(joining(indent));
    }

    /** A double-line box of labelled rows, whose title and texts are in the reader's language already. */
    String box(Band band, String title, List<Map.Entry<String, String>> rows) {
        List<String> titles = Columns.wrap(safe(title), width - 6);
        List<String> labels = rows.stream().map(row -> label(row.getKey())).toList();
        int column = labels.stream()
                .mapToInt(label -> Columns.of(label) + 1)
                .filter(needed -> needed <= Math.max(width / 4, LABEL_WIDTH) && width >= NARROW)
                .reduce(width < NARROW ? 2 : width < NARROW_FOR_ROWS ? LABEL_WIDTH / 2 : LABEL_WIDTH, Math::max);
        int room = width - 4 - column;
        List<String> body = new ArrayList<>();
        titles.stream().skip(1).forEach(line -> body.add(bold(Columns.pad(" " + line, width - 4))));
        for (int i = 0; i < rows.size(); i++) {
            String label = labels.get(i);
            if (Columns.of(label) >= column) {
                Columns.wrap(label, width - 4).forEach(line -> body.add(dim(Columns.pad(line, width - 4))));
                label = "";
            }
            for (String line : Columns.wrap(safe(rows.get(i).getValue()), room)) {
                body.add(dim(Columns.pad(label, column)) + marked(Columns.pad(line, room)));
                label = "";
            }
        }
        return in(band, "╔═ ") + bold(titles.getFirst())
                + in(band, " " + "═".repeat(width - 5 - Columns.of(titles.getFirst())) + "╗") + "\n"
                + body.stream()
                        .map(line -> in(band, "║ ") + line + in(band, " ║") + "\n")
                        .collect(joining())
                + in(band, "╚" + "═".repeat(width - 2) + "╝");
    }

    /** Setpoint's labels are capitalised; any other is a name, such as a unit's. */
    private String label(String label) {
        String line = Words.line(safe(label), 200);
        return !line.isEmpty() && Character.isUpperCase(line.charAt(0)) ? words(line) : line;
    }

    /** In a narrow window a label gets a line of its own. */
    private int rowIndent() {
        return width < NARROW_FOR_ROWS ? 2 : LABEL_WIDTH;
    }

    private List<String> lines(String text, int room) {
        return flows ? Columns.flow(text, room) : List.of(text.split("\n", -1));
    }

    private String marked(String line) {
        return line.startsWith("✓ ") || line.startsWith("✗ ")
                ? in(line.charAt(0) == '✓' ? Band.GREEN : Band.RED, line.substring(0, 1)) + line.substring(1)
                : line;
    }
}
