package dev.setpoint.report;

import static java.util.stream.Collectors.joining;

import dev.setpoint.service.Markdown;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A report that can be pasted into an issue or a pull request. */
public final class MarkdownReport {
    /** An escaped code span that would be harmless even if its backticks paired up otherwise. */
    private static final Pattern CODE = Pattern.compile("\\\\`((?:[^\\\\`]|\\\\[*_])++)\\\\`");

    private MarkdownReport() {}

    public static String of(Dossier dossier) {
        return "# " + dossier.title() + ": " + dossier.worded(dossier.state()) + "\n\n"
                + dossier.blocks().stream().map(MarkdownReport::of).collect(joining("\n\n")) + "\n";
    }

    private static String of(Block block) {
        if (block instanceof Block.Heading heading) {
            return "## " + heading.text();
        }
        if (block instanceof Block.Paragraph paragraph) {
            return text(paragraph.text());
        }
        if (block instanceof Block.Quote quote) {
            return Markdown.block(quote.text());
        }
        if (block instanceof Block.Items items) {
            return items.items().stream().map(item -> "- " + text(item)).collect(joining("\n"));
        }
        if (block instanceof Block.Facts facts) {
            return facts.facts().stream()
                    .map(fact -> "- **" + fact.getKey() + ":** " + text(fact.getValue()))
                    .collect(joining("\n"));
        }
        if (block instanceof Block.Criteria criteria) {
            return "| | " + String.join(" | ", criteria.heads()) + " |\n|---|---|---|---|"
                    + criteria.rows().stream().map(MarkdownReport::row).collect(joining());
        }
        Block.Comparison change = (Block.Comparison) block;
        return "### " + text(change.subject())
                + side(change.oldLabel(), change.old())
                + side(change.newLabel(), change.now());
    }

    private static String row(Block.Criteria.Row row) {
        return "\n| " + row.mark() + " | " + text(row.criterion()) + " | " + text(row.basis()) + " | "
                + Stream.concat(Stream.of(row.result()), row.details().stream())
                        .map(MarkdownReport::text)
                        .collect(joining("<br>"))
                + " |";
    }

    private static String side(String label, String source) {
        return source.isEmpty() ? "" : "\n\n" + label + "\n\n" + Markdown.block(source);
    }

    private static String text(String text) {
        return CODE.matcher(Markdown.plain(text))
                .replaceAll(span -> Matcher.quoteReplacement("`" + span.group(1).replace("\\", "") + "`"));
    }
}
