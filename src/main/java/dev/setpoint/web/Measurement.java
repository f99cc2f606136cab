package dev.setpoint.web;

import dev.setpoint.journal.Event;
import java.io.IOException;
import dev.setpoint.journal.Journal;
import org.jspecify.annotations.Nullable;
import java.util.regex.Pattern;
import dev.setpoint.journal.RunFolder;
import java.io.UncheckedIOException;
import dev.setpoint.sensor.Reading;

/** One reading in a journal. Its result can be large, so it is loaded when it is first asked for. */
final class Measurement {
    /** What stands between an attempt's key and the end of a reading's. */
    private static final Pattern OWN_PART =
            Pattern.compile("(/undone|/rejected)*/(check|original|fixtures|reversed|stability)/[^/]+(/again)?$|/cleaned$");

    private static final Pattern OF_TESTS = Pattern.compile("/(check|original)/\\d+$|/cleaned$");
private static final Pattern OF_WORK = Pattern.compile("/(check|stability)/[^/]+$");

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
        this.attempt = began.key().startsWith(START + "/") ? START : OWN_PART.matcher(began.key()).replaceFirst("");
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
        return attempt.equals(START) ? !key().contains("/stability/") : OF_TESTS.matcher(key()).find();
    }

    /** Whether it ran on the attempt's tree as it stands. */
    boolean ofWork() {
        return !attempt.equals(START) && OF_WORK.matcher(key()).find();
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
