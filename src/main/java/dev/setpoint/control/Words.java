package dev.setpoint.control;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;

/** How values are spelled for people and scripts, the same in every view. */
public final class Words {
    private Words() {}

    /** {@code NOT_CONVERGED} is {@code not-converged}. */
    public static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static String duration(long millis) {
        long seconds = millis / 1000;
        if (seconds < 60) {
            return seconds + "." + millis % 1000 / 100 + "s";
        }
        return seconds < 3600
                ? seconds / 60 + "m " + seconds % 60 + "s"
                : seconds / 3600 + "h " + seconds / 60 % 60 + "m";
    }

    public static String dollars(double amount) {
        return String.format(Locale.ROOT, amount > 0 && amount < 0.1 ? "$%.4f" : "$%.2f", amount);
    }

    /** The start of {@code text}, marked as cut if it is longer than {@code most}. */
    public static String head(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(most)) ? most - 1 : most) + "…";
    }

    /** The end of {@code text}, marked as cut if it is longer than {@code most}. */
    public static String tail(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        int from = text.length() - most;
        return "…" + text.substring(Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from);
    }

    /** {@code text} on one line of at most {@code most} characters. */
    public static String line(String text, int most) {
        return head(head(text.strip(), 4 * most).replaceAll("\\s+", " "), most);
    }

    /** The first few of {@code items}, and how many more there are. */
    public static String some(Collection<String> items) {
        String first = items.stream().limit(3).collect(joining(", "));
        return items.size() > 3 ? first + " and " + (items.size() - 3) + " more" : first;
    }
}
