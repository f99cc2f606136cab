package dev.setpoint.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A path pattern as in {@code .gitignore}: without a slash it matches at any depth, and a folder covers its files. */
public final class Glob {
    private Glob() {}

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
        String body = glob.replaceFirst("/$", "");
        String anchor = body.contains("/") ? "" : "(?:.*/)?";
        String pattern = Pattern.compile("\\*\\*/|\\*\\*|\\{[^{}]*}|.")
                .matcher(body.replaceFirst("^\\.?/", ""))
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
