package dev.setpoint.sensor.report;

import java.io.IOException;

/** Chooses the reader for a file by its content. Each format is registered here, and only here. */
final class Formats {

    private Formats() {}

    static Report read(ReportFile file) throws IOException {
        var head = file.head().stripLeading();
        if (head.isEmpty()) {
            throw new BadReportException("the file is empty; the tool may have stopped before writing its report");
        }
        if (head.startsWith("<")) {
            return Xml.read(file, Formats::xml);
        }
        if (head.startsWith("[")) {
            return Json.read(file, EslintReader::read);
        }
        if (LcovReader.recognises(head)) {
            return Lines.read(file, LcovReader::read);
        }
        if (GoTestReader.recognises(head)) {
            return Lines.read(file, GoTestReader::read);
        }
        if (head.startsWith("{")) {
            return Json.read(file, jsonObject(file));
        }
        if (TapReader.recognises(head)) {
            return Lines.read(file, TapReader::read);
        }
        throw BadReportException.foreign("this text");
    }

    private static Report xml(Xml root) throws IOException {
        return switch (root.name()) {
            case "testsuites", "testsuite" -> JUnitReader.read(root);
            case "TestRun" -> TrxReader.read(root);
            case "checkstyle" -> CheckstyleReader.read(root);
            case "coverage" -> CoberturaReader.read(root);
            case "report" -> JacocoReader.read(root);
            default -> throw BadReportException.foreign("XML with the root <" + root.name() + ">");
        };
    }

    private static Parser<Json> jsonObject(ReportFile file) throws IOException {
        return switch (Json.firstArrayAmong(file, "testResults", "suites", "runs")) {
            case "testResults" -> JestReader::read;
            case "suites" -> PlaywrightReader::read;
            case "runs" -> SarifReader::read;
            default -> throw BadReportException.foreign("this JSON");
        };
    }
}
