package dev.setpoint.install;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Setpoint's hooks among the user's own. Ours are known by their command, wherever the launcher was when they were added.
 *
 * @param groups for each event, a matcher with its one hook
 */
record Hooks(Path file, ObjectNode groups) implements Part {
    private static final JsonPointer EVENTS = JsonPointer.compile("/hooks");

    @Override
    public String name() {
        return "hooks";
    }

    @Override
    public String addedTo(String text) throws IOException {
        JsonText json = new JsonText(file, text);
        for (Map.Entry<String, JsonNode> event : groups.properties()) {
            JsonPointer list = EVENTS.appendProperty(event.getKey());
            List<JsonPointer> ours = ours(json, list);
            if (ours.isEmpty()) {
                json.append(list, event.getValue());
            }
            for (JsonPointer hook : ours) {
                json.set(hook.appendProperty("command"), event.getValue().at("/hooks/0/command"));
            }
        }
        return json.text();
    }

    @Override
    public String removedFrom(String text) throws IOException {
        JsonText json = new JsonText(file, text);
        for (Map.Entry<String, JsonNode> event : json.at(EVENTS).properties()) {
            for (JsonPointer hook : ours(json, EVENTS.appendProperty(event.getKey()))) {
                json.remove(json.at(hook.head()).size() == 1 ? hook.head().head() : hook);
            }
        }
        return json.text();
    }

    /** The last first, so that removing one doesn't move the others. */
    private static List<JsonPointer> ours(JsonText json, JsonPointer list) {
        List<JsonPointer> found = new ArrayList<>();
        for (int group = 0; group < json.at(list).size(); group++) {
            JsonPointer hooks = list.appendIndex(group).appendProperty("hooks");
            for (int hook = 0; hook < json.at(hooks).size(); hook++) {
                List<List<String>> commands =
                        Shell.commands(json.at(hooks).path(hook).path("command").asText());
                if (commands.size() == 1 && Bundle.launches(commands.getFirst(), "hook")) {
                    found.add(0, hooks.appendIndex(hook));
                }
            }
        }
        return found;
    }
}
