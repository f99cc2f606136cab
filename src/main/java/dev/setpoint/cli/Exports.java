package dev.setpoint.cli;

import static dev.setpoint.service.Markdown.plain;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.service.Build;
import dev.setpoint.service.Markdown;
import dev.setpoint.service.Verification.Judgement;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A judgement in the formats that CI systems read. */
final class Exports {
    private Exports() {}

    /** One thing to say about one place; {@code level} is SARIF's. */
    private record Item(String rule, String level, String file, int line, String text) {}

    private static List<Item> items(Assessment assessment) {
        return Stream.of(
                        assessment.findings().stream()
                                .map(found -> new Item(
                                        Words.label(found.kind()),
                                        "error",
                                        found.file(),
                                        found.line(),
                                        found.subject() + ": " + found.message())),
                        assessment.expectations().stream()
                                .map(changed -> new Item(
                                        "changed-expectation",
                                        "error",
                                        changed.file(),
                                        changed.line(),
                                        changed.summary())),
                        assessment.suspicions().stream()
                                .map(remark -> new Item(
                                        remark.kind(), "warning", remark.file(), remark.line(), remark.message())))
                .flatMap(items -> items)
                .toList();
    }

    static String sarif(Judgement judgement) {
        List<Item> items = items(judgement.assessment());
        ObjectNode log = Json.object()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        ArrayNode rules = run.putObject("tool")
                .putObject("driver")
                .put("name", "Setpoint")
                .put("version", Build.current().version())
                .putArray("rules");
        items.stream()
                .map(Item::rule)
                .distinct()
                .forEach(rule -> rules.addObject().put("id", rule));
        run.putArray("invocations")
                .addObject()
                .put("executionSuccessful", judgement.stop().outcome() != Outcome.UNVERIFIED);
        ArrayNode results = run.putArray("results");
        for (Item item : items) {
            ObjectNode result = results.addObject().put("ruleId", item.rule).put("level", item.level);
            result.putObject("message")
                    .put("text", item.text.replaceAll("[\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0"));
            // Code scanning refuses a result with no place, so one about the whole project is put at its root.
            ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
            place.putObject("artifactLocation").put("uri", uri(item.file.isEmpty() ? "." : item.file));
            place.putObject("region").put("startLine", Math.max(1, item.line));
        }
        return Json.indented(log);
    }

    private static String uri(String path) {
        try {
            return new URI(null, null, "/" + path, null)
                    .toASCIIString()
                    .substring(1)
                    .replace(":", "%3A");
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static String junit(Judgement judgement) throws IOException {
        // A row that failed without blocking is a warning, which JUnit has no place for.
        boolean blocked = !judgement.assessment().findings().isEmpty();
        List<Evidence> evidence = judgement.assessment().evidence().stream()
                .filter(row -> blocked || row.status() != Evidence.Status.FAILED)
                .toList();
        List<Item> errors = items(judgement.assessment()).stream()
                .filter(item -> item.level.equals("error"))
                .toList();
        boolean converged = judgement.stop().outcome() == Outcome.CONVERGED;
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "setpoint check");
            xml.writeAttribute("tests", String.valueOf(1 + evidence.size() + errors.size()));
            xml.writeAttribute(
                    "failures",
                    String.valueOf((converged ? 0 : 1)
                            + errors.size()
                            + evidence.stream()
                                    .filter(item -> item.status() == Evidence.Status.FAILED)
                                    .count()));
            testCase(
                    xml,
                    "outcome",
                    "the tree is verified",
                    converged ? "" : "failure",
                    judgement.stop().message());
            for (Evidence item : evidence) {
                testCase(
                        xml,
                        "criterion",
                        item.criterion(),
                        item.status() == Evidence.Status.PASSED
                                ? ""
                                : item.status() == Evidence.Status.FAILED ? "failure" : "skipped",
                        item.result());
            }
            for (Item item : errors) {
                testCase(
                        xml,
                        item.rule,
                        Words.line(item.text, 200),
                        "failure",
                        item.file + (item.line > 0 ? ":" + item.line : "") + " " + item.text);
            }
            xml.writeEndDocument();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        return text + "\n";
    }

    private static void testCase(XMLStreamWriter xml, String group, String name, String outcome, String message)
            throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "setpoint." + group);
        xml.writeAttribute("name", Style.safe(name));
        if (!outcome.isEmpty()) {
            xml.writeEmptyElement(outcome);
            xml.writeAttribute("message", Style.safe(message));
        }
        xml.writeEndElement();
    }

    static String markdown(Judgement judgement) {
        Assessment assessment = judgement.assessment();
        StringBuilder page =
                new StringBuilder("## Setpoint: " + Words.label(judgement.stop().outcome()) + "\n\n"
                        + plain(judgement.stop().message()) + "\n\n| criterion | status | result |\n|---|---|---|\n");
        for (Evidence item : assessment.evidence()) {
            page.append("| " + plain(item.criterion()) + " | " + Words.label(item.status()) + " | "
                    + Stream.concat(Stream.of(item.result()), item.notes().stream())
                            .map(Markdown::plain)
                            .collect(joining("<br>"))
                    + " |\n");
        }
        page.append('\n');
        for (Item item : items(assessment)) {
            page.append("- **" + item.rule + "** "
                    + plain((item.file.isEmpty() ? "" : item.file + (item.line > 0 ? ":" + item.line : "") + " ")
                            + item.text)
                    + "\n");
        }
        for (Expectation changed : assessment.expectations()) {
            if (!changed.before().isEmpty()) {
                String diff = Style.safe(
                        changed.before().lines().map(line -> "- " + line + "\n").collect(joining())
                                + changed.after()
                                        .lines()
                                        .map(line -> "+ " + line + "\n")
                                        .collect(joining()));
                page.append("\n### " + plain(changed.subject()) + "\n\n```diff\n" + diff + "```\n");
            }
        }
        return page.toString();
    }
}
