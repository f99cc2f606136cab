package dev.setpoint.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    RunFolder folder;

    @BeforeEach
    void setUp(@TempDir Path path) throws IOException {
        folder = new RunFolder(path);
        try (Journal journal = open()) {
            journal.append(new Event.Opened(1, Journal.FORMAT, "build", Json.object(), Json.object()));
            journal.finish("small", "request", "合计");
            journal.finish("large", "request", "x".repeat(10_000));
        }
    }

    Journal open() throws IOException {
        return new Journal(folder, event -> {});
    }

    @Test
    void aResultAnswersOnlyTheRequestThatMadeIt() throws IOException {
        try (Journal journal = open()) {
            assertThat(journal.result("small", "request", String.class)).contains("合计");
            assertThat(journal.result("large", "request", String.class)).contains("x".repeat(10_000));
            assertThat(journal.result("small", "another", String.class)).isEmpty();
        }
        assertThat(Files.size(folder.journal())).isLessThan(1000);
    }

    @Test
    void cutAtAnyByteItKeepsEveryWholeLineAndGoesOn() throws IOException {
        byte[] whole = Files.readAllBytes(folder.journal());
        for (int length = 0; length <= whole.length; length++) {
            Files.write(folder.journal(), Arrays.copyOf(whole, length));
            long lines = new String(whole, 0, length, UTF_8)
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            try (Journal journal = open()) {
                journal.note("key", "notice", "again");
                journal.note("key", "notice", "again");
            }
            assertThat(Journal.read(folder)).hasSize((int) lines + 1);
        }
    }

    @Test
    void damageBeforeTheEndIsReportedAndNothingIsCut() throws IOException {
        String damaged = Files.readString(folder.journal()).replace("\"small\"", "\"small");
        Files.writeString(folder.journal(), damaged);

        assertThatThrownBy(this::open).hasMessageContaining("Line 2");
        assertThat(folder.journal()).hasContent(damaged);
    }

    @Test
    void aTailHandsOverEachLineOnceAndOnlyWhenItIsWhole() throws IOException {
        byte[] whole = Files.readAllBytes(folder.journal());
        List<Event> all = Journal.read(folder);
        List<Event> seen = new ArrayList<>();
        Tail tail = new Tail(folder);
        for (int length = 0; length <= whole.length; length++) {
            Files.write(folder.journal(), Arrays.copyOf(whole, length));
            tail.read(seen::add);
        }
        assertThat(seen).isEqualTo(all);
    }

    @Test
    void theEndingIsFoundHoweverLongItIsAndOnlyIfItIsLast() throws IOException {
        assertThat(Journal.ending(folder)).isEmpty();
        Event.Ended ended = new Event.Ended(2, new Stop(Reason.BLOCKED, "合".repeat(20_000)), List.of(), "tree", "", "");
        try (Journal journal = open()) {
            journal.append(ended);
            assertThat(Journal.ending(folder)).contains(ended);
            journal.append(new Event.Resumed(3, 0, Json.object()));
        }
        assertThat(Journal.ending(folder)).isEmpty();
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        Files.writeString(folder.journal(), Files.readString(folder.journal()).replace("\"format\":1", "\"format\":2"));

        assertThatThrownBy(this::open).hasMessageContaining("newer Setpoint");
    }
}
