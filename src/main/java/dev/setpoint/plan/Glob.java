package dev.setpoint.plan;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Reason;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A path pattern as in {@code .gitignore}: without a slash it matches at any depth, and a folder covers its files. */
public final class Glob {
    private static final int LONGEST = 4096;
    private static final int MOST_WILDCARDS = 20;
    private static final Pattern WILDCARD = Pattern.compile("\\*++|\\?|\\{[^{}]*+}");

    /** How a pattern that is {@link #tooComplex} is to be mended. */
    static final String LIMITS =
            "A pattern has at most " + LONGEST + " characters and " + MOST_WILDCARDS + " wildcards. Use a simpler one.";

    private Glob() {}

    static boolean tooComplex(String glob) {
        return glob.length() > LONGEST || WILDCARD.matcher(glob).results().count() > MOST_WILDCARDS;
    }

    /** A test for repository-relative paths that holds if any of {@code globs} matches. */
    public static Predicate<String> anyOf(List<String> globs) {
        if (globs.isEmpty()) {
            return path -> false;
        }
        return Pattern.compile(globs.stream().map(Glob::regex).collect(joining("|")))
                .asMatchPredicate();
    }

    /** The same pattern as a POSIX extended regular expression, for awk. */
    public static String posix(String glob) {
        return "^"
                + Pattern.compile("(?s)\\\\Q(.*?)\\\\E")
                        .matcher(regex(glob))
                        .replaceAll(quoted -> Matcher.quoteReplacement(
                                quoted.group(1).replaceAll("[.\\[\\](){}*+?|^$\\\\]", "\\\\$0")))
                        .replace("(?:", "(")
                + "$";
    }

    private static String regex(String glob) {
        if (tooComplex(glob)) {
            throw Reason.SETTINGS.halt(Violation.quoted(glob) + " can't be matched. " + LIMITS);
        }
        String body = glob.replaceFirst("/$", "");
        String anchor = body.contains("/") ? "" : "(?:.*/)?";
        String pattern = Pattern.compile("\\*\\*/|\\*\\*|\\{[^{}]*}|.")
                .matcher(body.replaceFirst("^\\.?/", "")
                        .replaceAll("\\*{3,}", "**")
                        .replaceAll("(\\*\\*/){2,}", "**/"))
                .replaceAll(part -> Matcher.quoteReplacement(piece(part.group())));
        return anchor + pattern + "(?:/.*)?";
    }

    private static String piece(String part) {
        return switch (part) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default ->
                part.length() > 1 && part.startsWith("{")
                        ? "(?:"
                                + Pattern.quote(part.substring(1, part.length() - 1))
                                        .replace(",", "\\E|\\Q") + ")"
                        : Pattern.quote(part);
        };
    }
}
