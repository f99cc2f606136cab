package dev.setpoint.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.language.Language;
import dev.setpoint.service.Archive;
import dev.setpoint.workspace.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** {@code --detach}: the same command in a process of its own, waited for only until the run is under way. */
final class Detachment {

    static final String OPTION = "--detach";

    @Option(names = OPTION, description = "Go on in the background; `setpoint log --follow` watches it.")
    boolean asked;

    static int start(List<String> arguments, Console console) throws IOException {
        int options = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
        List<String> own = new ArrayList<>(arguments);
        own.subList(0, options).removeIf(argument -> argument.equals(OPTION) || argument.startsWith(OPTION + "="));
        own.addAll(
                0, List.of("--json", "--lang=" + Language.displayed().locale().toLanguageTag()));
        Path output =
                Files.createTempFile(Files.createDirectories(console.host().state()), "detached-", ".log");
        try {
            return await(Outside.detach(console.host(), own, output), output, console);
        } finally {
            Files.deleteIfExists(output);
        }
    }

    /** Whatever keeps a run from starting comes before its first step, and is reported here as if nothing were detached. */
    private static int await(Process process, Path output, Console console) throws IOException {
        Archive archive = new Archive(console.host());
        while (true) {
            boolean alive = process.isAlive();
            String said = Disk.text(output);
            List<JsonNode> lines = said.lines().map(Json::lenient).toList();
            String run = "";
            for (JsonNode line : lines) {
                run = line.path("run").asText(run);
                switch (line.path("type").asText()) {
                    case "step" -> {
                        Files.move(
                                output,
                                archive.folder(run).path().resolve("detached.log"),
                                StandardCopyOption.REPLACE_EXISTING);
                        return announce(run, lines, console);
                    }
                    case "result" -> {
                        return line.path("run").isTextual()
                                ? Summary.ofFollowed(archive.find(run), console)
                                : console.fail(stop(line));
                    }
                    default -> {}
                }
            }
            if (!alive) {
                throw Reason.INTERNAL.halt(
                        "The background process ended before the run began.\n" + Words.tail(said, 2000));
            }
            if (console.interrupted()) {
                process.descendants().forEach(ProcessHandle::destroy);
                process.destroy();
                throw Halt.cancelled();
            }
            LockSupport.parkNanos(30_000_000);
        }
    }

    private static Stop stop(JsonNode result) {
        Reason reason = Stream.of(Reason.values())
                .filter(known -> Words.label(known).equals(result.path("reason").asText()))
                .findFirst()
                .orElseThrow();
        return new Stop(reason, result.path("message").asText());
    }

    private static int announce(String run, List<JsonNode> lines, Console console) {
        Style style = console.style();
        lines.stream()
                .filter(line -> line.path("type").asText().equals("notice"))
                .forEach(notice -> console.tell(notice.path("text").asText()));
        console.say(style.bold(style.flow(style.words("Run " + run + " goes on in the background."), 0)));
        console.say(style.literal("Next", "setpoint log --follow " + run + "\nsetpoint cancel " + run));
        console.emit("detached", Map.of("run", run));
        return 0;
    }
}
