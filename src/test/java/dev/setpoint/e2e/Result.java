package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import java.util.List;

/** What a command printed, and how it exited. */
record Result(int exit, String out, String err) {

    /** The JSON lines of one type. Every line of the output must be JSON. */
    List<JsonNode> lines(String type) {
        List<JsonNode> all = out.lines().map(Json::lenient).toList();
        assertThat(all).as(toString()).allMatch(line -> line.has("type"));
        return all.stream()
                .filter(line -> line.path("type").asText().equals(type))
                .toList();
    }

    JsonNode last() {
        assertThat(out).as(toString()).isNotEmpty();
        return Json.lenient(out.lines().reduce((first, second) -> second).orElseThrow());
    }

    String text(String field) {
        return last().path(field).asText();
    }

    int turns() {
        return last().path("turns").asInt(-1);
    }

    /** The bands of the measured signals, in order. */
    List<String> bands() {
        return lines("signal").stream()
                .filter(signal -> signal.path("measured").asBoolean())
                .map(signal -> signal.at("/deviation/band").asText())
                .toList();
    }

    Result ends(int code, String reason) {
        assertThat(exit + " " + text("reason")).as(toString()).isEqualTo(code + " " + reason);
        assertThat(lines("result")).containsExactly(last());
        return this;
    }

    Result converges() {
        return ends(0, "checks-pass");
    }

    Result succeeds() {
        assertThat(exit).as(toString()).isZero();
        return this;
    }

    @Override
    public String toString() {
        return "exit " + exit + "\n" + Words.tail(out, 6000) + err;
    }
}
