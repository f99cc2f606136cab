package dev.setpoint.service;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Halt;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.Lock;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is known of a run's pull request. It is no part of a journal, because a run shares it with its successors, and it can
 * be asked for while another process holds the run.
 *
 * @param first the run that the others succeed
 */
record PullRequestFolder(RunFolder first) {
    /**
     * One commit that was sent, or was about to be.
     *
     * @param work the run's tree that it carries
     * @param ground the user's commit under it
     * @param ended when the run converged on that tree
     * @param url empty until the pull request describes it
     */
    record Push(String commit, String work, String ground, long ended, String url) {}

    static PullRequestFolder of(RunState run, Archive archive) throws IOException {
        RunFolder first = run.folder();
        for (String before = run.request().inherited().run(); !before.isEmpty(); ) {
            first = archive.folder(before);
            before = !Files.exists(first.journal())
                    ? ""
                    : Journal.opening(first)
                            .map(opened -> opened.request().at("/inherited/run").asText())
                            .orElse("");
        }
        return new PullRequestFolder(first);
    }

    /** The pull request's settings, as they were last given. */
    Settings asked() throws IOException {
        return Json.lenient(Disk.text(file("asked.json"))) instanceof ObjectNode values
                ? new Settings(values)
                : Settings.none();
    }

    void ask(Settings flags) throws IOException {
        ObjectNode given = flags.values()
                .deepCopy()
                .retain(Stream.of(Setting.PR, Setting.PR_BASE, Setting.PR_REMOTE, Setting.PR_DRAFT)
                        .map(Setting::key)
                        .toList());
        if (!given.isEmpty()) {
            Disk.replace(file("asked.json"), Json.bytes(asked().values().setAll(given)));
        }
    }

    /** The latest first. */
    List<Push> pushes() throws IOException {
        Path file = pushesFile();
        return Files.exists(file) ? List.of(Json.read(Files.readAllBytes(file), Push[].class)) : List.of();
    }

    void record(Push push) throws IOException {
        Disk.replace(
                pushesFile(),
                Json.bytes(Stream.concat(Stream.of(push), pushes().stream())
                        .distinct()
                        .toList()));
    }

    /** Two processes can learn at once that a pull request is due. The second finds it open. */
    Lock lock(Front front) throws IOException {
        while (!front.interrupted()) {
            Optional<Lock> lock = Lock.within(file("lock"), Duration.ofMillis(200));
            if (lock.isPresent()) {
                return lock.get();
            }
        }
        throw Halt.cancelled();
    }

    Path pushesFile() {
        return file("pushes.json");
    }

    private Path file(String name) {
        return first.path().resolve("pull-request").resolve(name);
    }
}
