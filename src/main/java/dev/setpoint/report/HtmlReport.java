package dev.setpoint.report;

import dev.setpoint.brief.Template;
import dev.setpoint.control.Words;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;

/** A report as one page that loads nothing and runs nothing. It is built as a tree, so no text can become markup. */
public final class HtmlReport {
    private static final Pattern CODE = Pattern.compile("`([^`\n]++)`");

    private HtmlReport() {}

    public static String of(Dossier dossier) {
        Document page = Document.createShell("");
        page.outputSettings().prettyPrint(false);
        page.prependChild(new DocumentType("html", "", ""));
        page.expectFirst("html").attr("lang", dossier.language().locale().toLanguageTag());
        Element head = page.head();
        head.appendElement("meta").attr("charset", "utf-8");
        head.appendElement("meta")
                .attr("http-equiv", "Content-Security-Policy")
                .attr("content", "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'");
        head.appendElement("meta").attr("name", "viewport").attr("content", "width=device-width, initial-scale=1");
        page.title(dossier.title() + ": " + dossier.worded(dossier.state()));
        head.appendElement("style")
                .appendChild(
                        new DataNode(Template.resource("web/tokens.css") + Template.resource("report/report.css")));
        Element main = page.body().appendElement("main");
        main.appendElement("h1")
                .appendText(dossier.title() + " ")
                .appendElement("span")
                .attr("class", "state " + dossier.state())
                .text(dossier.worded(dossier.state()));
        dossier.blocks().forEach(block -> add(main, block, dossier));
        return page.outerHtml() + "\n";
    }

    private static void add(Element main, Block block, Dossier dossier) {
        if (block instanceof Block.Heading heading) {
            main.appendElement("h2").text(heading.text());
        } else if (block instanceof Block.Paragraph paragraph) {
            write(main.appendElement("p"), paragraph.text());
        } else if (block instanceof Block.Quote quote) {
            main.appendElement("blockquote").text(quote.text());
        } else if (block instanceof Block.Items items) {
            Element list = main.appendElement("ul");
            items.items().forEach(item -> write(list.appendElement("li"), item));
        } else if (block instanceof Block.Facts facts) {
            Element list = main.appendElement("dl");
            for (Map.Entry<String, String> fact : facts.facts()) {
                list.appendElement("dt").text(fact.getKey());
                list.appendElement("dd").text(fact.getValue());
            }
        } else if (block instanceof Block.Criteria criteria) {
            Element table = main.appendElement("table");
            Element heads = table.appendElement("thead").appendElement("tr");
            criteria.heads()
                    .forEach(name ->
                            heads.appendElement("th").attr("scope", "col").text(name));
            Element body = table.appendElement("tbody");
            criteria.rows().forEach(row -> add(body.appendElement("tr"), row, dossier));
        } else if (block instanceof Block.Comparison change) {
            write(main.appendElement("h3"), change.subject());
            if (!change.old().isEmpty() || !change.now().isEmpty()) {
                Element pair = main.appendElement("div").addClass("pair");
                side(pair, "old", change.oldLabel(), change.old());
                side(pair, "new", change.newLabel(), change.now());
            }
        }
    }

    private static void add(Element line, Block.Criteria.Row row, Dossier dossier) {
        Element criterion = line.appendElement("td");
        criterion
                .appendElement("span")
                .attr("class", "mark " + Words.label(row.status()))
                .attr("role", "img")
                .attr("aria-label", dossier.worded(Words.label(row.status())))
                .text(row.mark());
        write(criterion, row.criterion());
        write(line.appendElement("td"), row.basis());
        Element evidence = line.appendElement("td");
        write(evidence, row.result());
        row.details().forEach(detail -> write(evidence.appendElement("small"), detail));
    }

    private static void side(Element pair, String kind, String label, String source) {
        Element figure = pair.appendElement("figure").addClass(kind);
        figure.appendElement("figcaption").text(label);
        figure.appendElement("pre").text(source.stripIndent());
    }

    /** What stands in backticks is set as code. */
    private static void write(Element parent, String text) {
        int from = 0;
        for (Matcher code = CODE.matcher(text); code.find(); from = code.end()) {
            parent.appendText(text.substring(from, code.start()));
            parent.appendElement("code").text(code.group(1));
        }
        parent.appendText(text.substring(from));
    }
}
