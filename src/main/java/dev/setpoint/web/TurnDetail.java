package dev.setpoint.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.service.CallLine;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Turns;
import dev.setpoint.workspace.Output;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that is recorded of one turn.
 *
 * @param signal null until the turn has been measured
 * @param from the tree that it started from
 * @param tree the one that it left; empty while it goes on
 */
record TurnDetail(
        Panels.Turn turn,
        String brief,
        String answer,
        List<Call> calls,
        List<Measured> readings,
        Panels.@Nullable Entry signal,
        String from,
        String tree) {
    private static final int MOST_CALLS = 1000;
    private static final int MOST_FAILURES = 50;

    record Call(String call, String observed, Band band) {}

    record Measured(
            String label, String summary, boolean failing, long millis, List<TestCase> failures, String output) {}

    static TurnDetail of(Panels panels, String key) throws IOException {
        Note.Turn turn = panels.run()
                .turn(key + Turns.NOTE)
                .orElseThrow(() -> Reason.USAGE.halt("This run has no turn " + Words.line(key, 100) + "."));
        String attempt = Timeline.attemptOf(key);
        List<CallLine> calls = panels.timeline().tools(key);
        return new TurnDetail(
                panels.turn(key, turn),
                new String(panels.run().folder().load(turn.brief()), UTF_8),
                turn.answer().text(),
                calls.subList(Math.max(0, calls.size() - MOST_CALLS), calls.size()).stream()
                        .map(CallLine::signal)
                        .map(call -> new Call(
                                call.expected(),
                                panels.words().apply(call.observed()),
                                call.deviation().band()))
                        .toList(),
                panels.timeline().measurements().stream()
                        .filter(measurement -> measurement.key().startsWith(attempt + "/"))
                        .map(measurement -> measured(measurement, panels.words()))
                        .toList(),
                panels.timeline()
                        .signal(attempt)
                        .map(signal -> panels.entry(0, signal))
                        .orElse(null),
                turn.from().tree(),
                turn.tree());
    }

    private static Measured measured(Measurement measurement, UnaryOperator<String> words) {
        Reading reading = measurement.reading();
        return new Measured(
                words.apply(measurement.label()),
                words.apply(reading.summary()),
                reading.failing(),
                reading.millis(),
                reading.failures().stream().limit(MOST_FAILURES).toList(),
                Output.printable(reading.output()));
    }
}
