package dev.setpoint.sensor.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** SARIF 2.1. */
final class SarifReader {
    private final Json json;
    private final List<LintFinding> findings = new ArrayList<>();
    private int runs;
    private int runsWithTool;
    private int runsWithResults;
    private boolean toolFailed;

    private SarifReader(Json json) {
        this.json = json;
    }

    static Report read(Json json) throws IOException {
        return new SarifReader(json).log();
    }

    private Report log() throws IOException {
        json.fields(name -> {
            if (name.equals("runs")) {
                json.elements(this::run);
            }
        });
        // A clean run has an empty list of results. One with no list at all did not get as far as looking.
        boolean complete = runs > 0 && runsWithTool == runs && runsWithResults == runs && !toolFailed;
        return new Report.Lint("sarif", List.copyOf(findings), complete);
    }

    private void run() throws IOException {
        runs++;
        json.fields(name -> {
            if (name.equals("results") && json.atArray()) {
                runsWithResults++;
                json.elements(() -> result(json.tree()));
            } else if (name.equals("tool")) {
                runsWithTool++;
            } else if (name.equals("invocations")) {
                json.tree().forEach(this::invocation);
            }
        });
    }

    private void invocation(JsonNode invocation) {
        toolFailed |= !invocation.path("executionSuccessful").asBoolean(true);
        for (var kind : List.of("toolExecutionNotifications", "toolConfigurationNotifications")) {
            for (var notification : invocation.path(kind)) {
                toolFailed |= word(notification, "level").equals("error");
            }
        }
    }

    private void result(JsonNode result) {
        if (!isProblem(result) || word(result, "baselineState").equals("absent") || isSuppressed(result)) {
            return;
        }
        var where = result.path("locations").path(0).path("physicalLocation");
        var message = result.path("message");
        findings.add(new LintFinding(
                Text.or(
                        result.path("ruleId").asText(),
                        result.path("rule").path("id").asText()),
                where.path("artifactLocation").path("uri").asText(),
                where.path("region").path("startLine").asInt(),
                Text.message(Text.or(
                        message.path("text").asText(), message.path("id").asText()))));
    }

    private static boolean isProblem(JsonNode result) {
        return switch (word(result, "kind")) {
            case "pass", "notapplicable", "informational" -> false;
            default -> true;
        };
    }

    private static boolean isSuppressed(JsonNode result) {
        var suppressions = result.path("suppressions");
        for (var suppression : suppressions) {
            // Drafts of the standard called it "state", and some tools still do.
            var status = Text.or(word(suppression, "status"), word(suppression, "state"));
            if (!status.isEmpty() && !status.equals("accepted")) {
                return false;
            }
        }
        return !suppressions.isEmpty();
    }

    private static String word(JsonNode node, String field) {
        return node.path(field).asText().toLowerCase(Locale.ROOT);
    }
}
