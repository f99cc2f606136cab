package dev.setpoint.judge;

import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Takes readings for a {@link Judge}. In a run they are journaled steps; {@code setpoint check} takes them directly. */
public interface Sensors {

    /**
     * Measures one tree.
     *
     * @param key names the reading within the run
     * @param reuse whether an earlier run's reading will do; not for a rerun
     */
    Reading measure(String key, String tree, Check check, Duration timeout, boolean reuse) throws IOException;

    /** What these skills' sensors make of one tree and its app. */
    Audit audit(String key, String tree, List<String> skills) throws IOException;

    /** What to show while an audit is taken. */
    static String auditLabel(String key) {
        return "auditing the app" + (key.startsWith("start/") ? " at the start" : "");
    }

    /** What to show while a reading is taken. */
    static String label(String key, Check check, boolean reuse) {
        String which = key.startsWith("start/")
                ? " at the start"
                : key.contains("/original/")
                        ? " with the original tests"
                        : key.contains("/reversed/") ? " on the old code" : "";
        return "measuring `" + Words.line(check.command(), 60) + "`" + which + (reuse ? "" : ", again");
    }
}
