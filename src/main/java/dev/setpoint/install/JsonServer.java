package dev.setpoint.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The MCP server's entry, under {@code section} of a JSON file. Of an entry that is there, only the command is ours to change. */
record JsonServer(Path file, String section, ObjectNode entry) implements Part {

    @Override
    public String name() {
        return "MCP server";
    }

    @Override
    public String addedTo(String text) throws IOException {
        JsonText json = new JsonText(file, text);
        if (json.at(place()).isMissingNode()) {
            json.set(place(), entry);
        } else {
            requireOurs(json.at(place()), file);
            json.set(place().appendProperty("command"), entry.path("command"));
        }
        return json.text();
    }

    @Override
    public String removedFrom(String text) throws IOException {
        JsonText json = new JsonText(file, text);
        if (ours(json.at(place()))) {
            json.remove(place());
        }
        return json.text();
    }

    private JsonPointer place() {
        return JsonPointer.empty().appendProperty(section).appendProperty("setpoint");
    }

    static boolean ours(JsonNode entry) {
        List<String> words = new ArrayList<>();
        if (entry.path("command").isTextual()) {
            words.add(entry.path("command").asText());
        }
        entry.path("command").forEach(word -> words.add(word.asText()));
        entry.path("args").forEach(word -> words.add(word.asText()));
        return Bundle.launches(words, "mcp");
    }

    static void requireOurs(JsonNode entry, Path file) {
        if (!ours(entry)) {
            throw Installation.refusal(
                    file,
                    "already has an MCP server called setpoint, which is not `setpoint mcp`",
                    "Rename or remove that entry");
        }
    }
}
