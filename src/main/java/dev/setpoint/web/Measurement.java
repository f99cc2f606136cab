package dev.setpoint.web;

import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.sensor.Reading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One reading in a journal. Its result can be large, so it is loaded when it is first asked for. */
final class Measurement {
    /** What follows an attempt's key in the key of one of its readings. */
    private static final Pattern OWN_PART =
            Pattern.compile("/(check|rejected|stability|cleaned|bugs)(/.*)?$|(?<=/0)/.*");

    private static final Pattern OTHER_CODE = Pattern.compile("/(fixtures|reversed|again|start)(/|$)");

    static final String START = "start";

    private final RunFolder folder;
    private final Event.Began began;
    private final Event.Finished finished;
    private final String attempt;
    private @Nullable Reading reading;

    Measurement(RunFolder folder, Event.Began began, Event.Finished finished) {
        this.folder = folder;
        this.began = began;
        this.finished = finished;
        this.attempt = began.key().startsWith(START + "/")
                ? START
                : OWN_PART.matcher(began.key()).replaceFirst("");
    }

    /** The key of the attempt that it measures, or {@link #START}. */
    String attempt() {
        return attempt;
    }

    String key() {
        return began.key();
    }

    String label() {
        return began.label();
    }

    /** The command in backticks, as the label quotes it. */
    String command() {
        return label().substring(Math.max(0, label().indexOf('`')), label().lastIndexOf('`') + 1);
    }

    /** Whether it ran the tests, as they were written or as they are now, on the attempt's own code. */
    boolean ofTests() {
        String part = key().substring(attempt.length());
        return !part.isEmpty()
                && !part.contains("/stability/")
                && !OTHER_CODE.matcher(part).find();
    }

    /** Whether it ran on the attempt's tree as it stands. */
    boolean ofWork() {
        String part = key().substring(attempt.length());
        return !attempt.equals(START)
                && !part.isEmpty()
                && !part.contains("/original/")
                && !OTHER_CODE.matcher(part).find();
    }

    Reading reading() {
        if (reading == null) {
            try {
                reading = Journal.value(folder, finished, Reading.class);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return reading;
    }
}
