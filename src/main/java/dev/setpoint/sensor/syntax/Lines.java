package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Compares files that can't be parsed, line by line and blind to layout. */
final class Lines {
    private static final int SHOWN = 40;
    private static final Pattern SPACE = Pattern.compile("\\s+");
    /** Files in which something added leaves the rest as it was. In a data file, an added line is new input. */
    private static final Set<String> GROWING = Words.of("snap ambr js jsx mjs cjs ts mts cts tsx py java go rs c h cc"
            + " cpp cxx hpp cs kt kts scala groovy rb php swift m dart ex exs erl hs ml clj lua pl r sh bash bats zig"
            + " vue svelte feature");

    private Lines() {}

    static Optional<TestEdit> compare(SourceChange change) {
        if (change.before() == null) {
            return Optional.empty();
        }
        String extension = Words.last(change.path()).toLowerCase(Locale.ROOT);
        String after = Objects.requireNonNullElse(change.after(), "");
        List<String> olds = squeezed(change.before());
        List<String> news = squeezed(after);
        boolean growing = GROWING.contains(extension);
        int lost = firstLost(olds, news);
        if (change.after() != null
                && ((growing && lost < 0) || String.join("", olds).equals(String.join("", news)))) {
            return Optional.empty();
        }
        return Optional.of(difference(growing ? TestEdit.Kind.CHANGED : TestEdit.Kind.SUPPORT, change));
    }

    /** Shows the stretch between the lines that both sides start and end with. */
    static TestEdit difference(TestEdit.Kind kind, SourceChange change) {
        List<String> olds =
                Objects.requireNonNullElse(change.before(), "").lines().toList();
        List<String> news =
                Objects.requireNonNullElse(change.after(), "").lines().toList();
        int shortest = Math.min(olds.size(), news.size());
        int head = 0;
        while (head < shortest && olds.get(head).strip().equals(news.get(head).strip())) {
            head++;
        }
        int tail = 0;
        while (head + tail < shortest && olds.get(olds.size() - 1 - tail).equals(news.get(news.size() - 1 - tail))) {
            tail++;
        }
        int line = Math.max(1, Math.min(head + 1, olds.size()));
        return new TestEdit(kind, change.path(), line, "", shown(olds, head, tail), shown(news, head, tail));
    }

    private static String shown(List<String> lines, int head, int tail) {
        return String.join("\n", lines.subList(head, Math.min(lines.size() - tail, head + SHOWN)));
    }

    private static List<String> squeezed(String text) {
        return text.lines()
                .map(line -> SPACE.matcher(line).replaceAll(""))
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static int firstLost(List<String> olds, List<String> news) {
        int kept = 0;
        for (String line : news) {
            kept += kept < olds.size() && olds.get(kept).equals(line) ? 1 : 0;
        }
        return kept == olds.size() ? -1 : kept;
    }
}
