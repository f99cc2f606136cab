package dev.setpoint.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Deviation;
import dev.setpoint.control.Signal;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Request;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowerTest {
    static final String POSES = "a/b\",\"kind\":\"control\",\"measured\":false}}";

    static Signal signal(String step) {
        return new Signal(step, "execution", POSES, POSES, Deviation.NONE, "", POSES);
    }

    static Event noted(long at, String step, Note note) {
        return new Event.Noted(at, step, note.kind(), Json.tree(note));
    }

    @Test
    void toolCallsAreLeftUnparsedAndStillMoveTheClock(@TempDir Path folder) throws IOException {
        RunFolder run = new RunFolder(folder);
        Map<String, Object> request =
                Map.of("start", Map.of("tree", ""), "checks", List.of(), "inherited", Request.Inheritance.NONE);
        List<Event> events = new ArrayList<>();
        List<CallLine> calls = new ArrayList<>();
        Follower follower = new Follower(run, events::add, calls::add);
        try (Journal journal = new Journal(run, event -> {})) {
            journal.append(new Event.Opened(1000, Journal.FORMAT, "", Json.tree(request), Json.object()));
            journal.append(noted(1100, "fix/1/signal", new Note.Control(signal("fix/1"), true)));
            journal.append(noted(1200, "notice", new Note.Notice(POSES)));
            journal.append(noted(1500, "unit:税/2/tool-1", new Note.Control(signal("unit:税/2/tool-1"), false)));
            assertThat(follower.state().spent().millis()).isEqualTo(500);

            journal.append(new Event.Resumed(9000, 30, Json.object()));
            journal.append(noted(9004, "fix/3/tool-1", new Note.Control(signal("fix/3/tool-1"), false)));
        }

        RunState state = follower.state();
        assertThat(state.spent().millis()).isEqualTo(534);
        assertThat(state.signal()).contains(signal("fix/1"));
        assertThat(events).extracting(Event::at).containsExactly(1000L, 1100L, 1200L, 9000L);
        assertThat(calls).extracting(CallLine::turn).containsExactly("unit:税/2", "fix/3");
        assertThat(calls.get(0).signal()).isEqualTo(signal("unit:税/2/tool-1"));
    }
}
