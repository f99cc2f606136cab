package dev.setpoint.sensor.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The output of {@code eslint --format json}: an entry for every file linted, clean or not. */
final class EslintReader {
    private final List<LintFinding> findings = new ArrayList<>();
    private int files;
    private boolean complete = true;

    private EslintReader() {}

    static Report read(Json json) throws IOException {
        var reader = new EslintReader();
        json.elements(() -> reader.file(json.tree()));
        if (reader.files == 0) {
            throw new BadReportException(
                    "an empty JSON array; if ESLint wrote it, check that its patterns match a file");
        }
        return new Report.Lint("eslint-json", List.copyOf(reader.findings), reader.complete);
    }

    private void file(JsonNode file) throws BadReportException {
        var path = file.path("filePath").asText();
        if (path.isEmpty() || !file.path("messages").isArray()) {
            throw BadReportException.foreign("this JSON array");
        }
        files++;
        for (var message : file.path("messages")) {
            // No rule ran on a file that didn't parse.
            complete &= !message.path("fatal").asBoolean();
            findings.add(new LintFinding(
                    message.path("ruleId").asText(),
                    path,
                    message.path("line").asInt(),
                    Text.message(message.path("message").asText())));
        }
    }
}
