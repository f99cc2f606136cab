package dev.setpoint.service;

import dev.setpoint.control.Words;
import dev.setpoint.workspace.Output;
import java.util.regex.Pattern;

/** Text from goals, agents and tests, as it may stand on GitHub: with no markup, and setting nothing off. */
public final class Markdown {
    private static final String INVISIBLE = "\u200B";
    private static final Pattern MENTION = Pattern.compile("(?<![A-Za-z0-9])@(?=[A-Za-z0-9])");
    private static final Pattern CLOSING = Pattern.compile(
            "(?i)(?<![a-z])(clo|fi|re)(?=(?:se[sd]?|x(?:e[sd])?|solve[sd]?)[\\s:*_\\[(<]{1,20}(?:(?:[\\w.-]{1,100}/[\\w.-]{1,100})?#\\d|gh-\\d|https?://))");

    private Markdown() {}

    /** One line of a page, or one cell of a table. */
    public static String plain(String text) {
        return inert(Words.line(text, 500)).replaceAll("[\\\\`*_\\[\\]<>|&~#!$]", "\\\\$0");
    }

    /** Text of any length, shown as it was typed. */
    public static String block(String text) {
        int ticks = Pattern.compile("`+")
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, ticks + 1));
        return fence + "text\n" + closingNothing(text) + "\n" + fence;
    }

    /** For a title or a commit message, which have no markup but can notify people and close issues. */
    static String inert(String text) {
        return MENTION.matcher(closingNothing(text)).replaceAll("@" + INVISIBLE);
    }

    /** No escape would do: a squash merge copies the body into a commit message, where nothing is markup. */
    private static String closingNothing(String text) {
        return CLOSING.matcher(Output.printable(text)).replaceAll("$1" + INVISIBLE);
    }
}
