package dev.setpoint.report;

import dev.setpoint.judge.Assessment.Evidence;
import java.util.List;
import java.util.Map;

/** A piece of a report. All its text is plain, whoever wrote it. */
sealed interface Block {
    record Heading(String text) implements Block {}

    record Paragraph(String text) implements Block {}

    /** Shown as it was typed. */
    record Quote(String text) implements Block {}

    record Items(List<String> items) implements Block {}

    record Facts(List<Map.Entry<String, String>> facts) implements Block {}

    record Criteria(List<String> heads, List<Row> rows) implements Block {
        record Row(String criterion, String basis, Evidence.Status status, String result, List<String> details) {
            String mark() {
                return switch (status) {
                    case PASSED -> "✓";
                    case FAILED -> "✗";
                    case NOT_RUN -> "–";
                };
            }
        }
    }

    record Comparison(String subject, String oldLabel, String old, String newLabel, String now) implements Block {}
}
