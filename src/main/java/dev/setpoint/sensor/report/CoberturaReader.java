package dev.setpoint.sensor.report;

import java.io.IOException;

/** Cobertura XML. Only the listed lines count, not the rates and totals in the header. */
final class CoberturaReader {

    private CoberturaReader() {}

    static Report read(Xml xml) throws IOException {
        var coverage = new CoveredLines();
        var file = "";
        for (int root = xml.depth(); xml.nextDescendant(root); ) {
            switch (xml.name()) {
                case "class" -> file = xml.attribute("filename");
                case "line" -> coverage.add(file, xml.number("number"), xml.number("hits") > 0);
                // Clover has the same root element.
                case "project" -> throw BadReportException.foreign("Clover XML");
                default -> {}
            }
        }
        return coverage.report("cobertura");
    }
}
