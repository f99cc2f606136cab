package dev.setpoint.sensor.report;

import java.io.IOException;

/** JaCoCo XML. A file is named by its package's path, since the report doesn't know the source folder. */
final class JacocoReader {

    private JacocoReader() {}

    static Report read(Xml xml) throws IOException {
        var coverage = new CoveredLines();
        var folder = "";
        var file = "";
        for (int root = xml.depth(); xml.nextDescendant(root); ) {
            switch (xml.name()) {
                case "package" -> folder = xml.attribute("name");
                case "sourcefile" -> file = (folder.isEmpty() ? "" : folder + "/") + xml.attribute("name");
                // As in JaCoCo's own counters, one covered instruction covers the line.
                case "line" -> coverage.add(file, xml.number("nr"), xml.number("ci") > 0);
                default -> {}
            }
        }
        return coverage.report("jacoco");
    }
}
