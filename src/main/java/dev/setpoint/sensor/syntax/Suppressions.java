package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds newly added ways of silencing a linter, a type checker or a coverage tool. */
public final class Suppressions {
    /** Tools read a directive only at the start of a comment, so prose that mentions one doesn't match. */
    private static final Pattern DIRECTIVE =
            Pattern.compile("(?:^/[/*]+|#)\\s*((?:(?:es|ox)lint-disable[\\w-]*|biome-ignore"
                    + "|tslint:disable|deno-lint-ignore|@ts-(?:ignore|nocheck|expect-error)|(?:istanbul|[cv]8) ignore"
                    + "|node:coverage (?:ignore|disable)|(?:(?:ruff|flake8): *)?(?i:noqa)|(?:type|pyright|mypy|ty): *ignore"
                    + "|pylint: *disable|pragma: *no (?:cover|branch)|nosec|nolint|lint:(?:file-)?ignore|CHECKSTYLE[:.] ?OFF"
                    + "|eslint(?= +\\S+: *\\[?\\W?(?:off|0))|mypy: *(?:disable|allow|no)|ruff: *(?:disable|(?:file-)?ignore)"
                    + "|NOSONAR|NOPMD)\\b.*)");

    private static final Pattern REASON = Pattern.compile(" -- .*| // .*|\\*/|(?<=@ts-(ignore|expect-error)).*|\\s");
    private static final Set<String> MARKS = Words.of("allow expect SuppressWarnings SuppressFBWarnings no_type_check");

    private Suppressions() {}

    public static List<Remark> added(List<SourceChange> files) {
        return Novelty.remarks(
                files,
                source -> Stream.concat(
                        source.comments.stream().flatMap(comment -> directive(comment, source)),
                        source.root.walk().flatMap(node -> inCode(node, source))));
    }

    private static Stream<Novelty.Finding> directive(Node comment, Source source) {
        Matcher directive = DIRECTIVE.matcher(comment.text());
        return directive.find()
                ? Stream.of(finding(
                        "suppression",
                        comment,
                        REASON.matcher(directive.group(1)).replaceAll(""),
                        source))
                : Stream.empty();
    }

    private static Stream<Novelty.Finding> inCode(Node node, Source source) {
        if (node.role == Role.MARK) {
            String name = Outline.markName(node);
            boolean silences = MARKS.contains(name)
                    || (name.equals("cfg_attr") && node.identifiers().anyMatch("allow"::equals));
            // Each rule counts by itself, so that shortening a list adds nothing.
            return !silences ? Stream.empty() : rules(node).map(rule -> finding("suppression", node, rule, source));
        }
        boolean toAny = (node.is("as_expression") && node.last().text().matches("any(\\[])*"))
                || (node.is("type_assertion") && node.child(0).compact().equals("<any>"))
                || (node.is("call")
                        && Call.of(node).name().equals("cast")
                        && Call.of(node).argument(0).text().matches("(\\w+\\.)?Any"));
        return toAny ? Stream.of(finding("any-cast", node, "any", source)) : Stream.empty();
    }

    private static Stream<String> rules(Node mark) {
        return Stream.concat(
                        mark.identifiers(),
                        mark.walk()
                                .filter(node ->
                                        node.role == Role.STRING && !mark.text().contains("reason"))
                                .map(Node::compact))
                .filter(word -> !word.equals("clippy"))
                .distinct();
    }

    private static Novelty.Finding finding(String kind, Node node, String what, Source source) {
        String effect = kind.equals("any-cast") ? " turns type checking off" : " silences a check";
        return new Novelty.Finding(kind, node, what, source.lineAround(node), Novelty.quote(node) + effect);
    }
}
