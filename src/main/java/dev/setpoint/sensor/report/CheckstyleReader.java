package dev.setpoint.sensor.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Checkstyle's XML, which many other linters write too. */
final class CheckstyleReader {

    private CheckstyleReader() {}

    static Report read(Xml xml) throws IOException {
        var findings = new ArrayList<LintFinding>();
        var file = "";
        boolean complete = true;
        for (int root = xml.depth(); xml.nextDescendant(root); ) {
            switch (xml.name()) {
                case "file" -> file = xml.attribute("name");
                case "exception" -> complete = false;
                case "error" -> {
                    if (!xml.attribute("severity").equals("ignore")) {
                        var message = Text.message(xml.attribute("message"));
                        findings.add(new LintFinding(xml.attribute("source"), file, xml.number("line"), message));
                    }
                }
                default -> {}
            }
        }
        return new Report.Lint("checkstyle", List.copyOf(findings), complete);
    }
}
