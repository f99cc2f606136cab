package dev.setpoint.agent.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import java.util.Map;

/** A use of a tool, as the model asked for it. */
record Call(String tool, JsonNode arguments) {
    /** What the model did wrong, and how to do it right. */
    static final class Mistake extends Exception {
        private static final long serialVersionUID = 1;

        Mistake(String advice) {
            super(advice);
        }
    }

    static Call of(String tool, Map<String, String> arguments) {
        return new Call(tool, Json.tree(arguments));
    }

    String text(String name) throws Mistake {
        if (!arguments.path(name).isTextual()) {
            throw new Mistake(tool + " needs `" + name + "`, as a string. Call it again with that.");
        }
        return arguments.path(name).asText();
    }

    boolean writes() {
        return tool.matches("edit|write");
    }

    String optional(String name) {
        return arguments.path(name).asText("");
    }

    int number(String name, int otherwise) {
        int given = arguments.path(name).asInt();
        return given > 0 ? given : otherwise;
    }
}
