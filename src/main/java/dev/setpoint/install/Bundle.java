package dev.setpoint.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What there is to install: the {@code skills} and {@code hooks} folders of a checkout or an installation, which are also the Claude Code plugin.
 *
 * @param launcher how the agent is to name the launcher
 */
record Bundle(Path root, String launcher) {

    /** Whether these words are Setpoint's launcher, from any folder, and this one command. */
    static boolean launches(List<String> words, String command) {
        return words.size() == 2
                && words.get(0).matches("(?s)(.*/)?setpoint")
                && words.get(1).equals(command);
    }

    /** Each skill's files, its SKILL.md first. Only Codex reads the {@code agents} folder of a skill. */
    List<Part> skills(Path destination, boolean withAgents) throws IOException {
        List<Part> copies = new ArrayList<>();
        for (Path skill : Disk.list(root.resolve("skills"))) {
            Path main = destination.resolve(skill.getFileName()).resolve("SKILL.md");
            if (!Files.isRegularFile(skill.resolve("SKILL.md"))) {
                continue;
            }
            copies.add(new Copy(main, Disk.text(skill.resolve("SKILL.md")), main));
            for (Path file : withAgents ? Disk.list(skill.resolve("agents")) : List.<Path>of()) {
                copies.add(new Copy(main.resolveSibling(skill.relativize(file)), Disk.text(file), main));
            }
        }
        return copies;
    }

    /** The plugin's hooks, under a client's own names for the events that it has. */
    ObjectNode hooks(Function<String, @Nullable String> names) throws IOException {
        ObjectNode events = Json.object();
        for (Map.Entry<String, JsonNode> event : Json.read(
                        Files.readAllBytes(root.resolve("hooks/hooks.json")), JsonNode.class)
                .path("hooks")
                .properties()) {
            String name = names.apply(event.getKey());
            if (name != null) {
                events.set(name, event.getValue().get(0));
            }
        }
        events.findParents("command")
                .forEach(hook -> ((ObjectNode) hook).put("command", Shell.quote(launcher) + " hook"));
        return events;
    }

    Part opencodePlugin(Path file) throws IOException {
        return new Copy(
                file,
                Files.readString(root.resolve("hooks/opencode.js"))
                        .replace("LAUNCHER = \"setpoint\"", "LAUNCHER = " + Json.text(launcher)),
                file);
    }
}
