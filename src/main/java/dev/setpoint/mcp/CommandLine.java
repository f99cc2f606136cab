package dev.setpoint.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A tool's arguments as a command line. No value is ever an argument by itself before {@code --}, so none can become an option. */
final class CommandLine {
    private static final List<String> TO_RUN =
            List.of("goal", "checks", "plan_only", "plan", "spec", "workflow", "supervised");

    /** The stages that are commands by themselves, and the arguments of each. */
    private static final Map<String, List<String>> TO_STAGE = Map.of(
            "interview", List.of("goal", "depth"),
            "consensus", List.of("goal", "spec", "deliberate", "review"),
            "qa", List.of("checks"),
            "review", List.of("goal", "base", "fix"));

    private CommandLine() {}

    /** The command that starts a run, which is always the host's. */
    static List<String> starting(ObjectNode arguments) {
        String stage = arguments.path("stage").asText();
        ObjectNode given = arguments.deepCopy().without("stage");
        // Models fill in arguments that they have no use for.
        given.removeIf(value -> value.isContainerNode()
                ? value.isEmpty()
                : value.asText().isEmpty() || BooleanNode.FALSE.equals(value));
        List<String> takes = TO_STAGE.getOrDefault(stage, TO_RUN);
        given.fieldNames().forEachRemaining(name -> {
            if (!takes.contains(name)) {
                throw Reason.USAGE.halt((stage.isEmpty() ? "With no stage, it" : "The stage " + stage) + " takes only "
                        + String.join(", ", takes) + ". Leave out " + name + ", or name its stage.");
            }
        });
        if (!given.has("goal") && !given.has("review") && !stage.matches("qa|review")) {
            throw Reason.USAGE.halt("Give a goal, in the user's words.");
        }
        List<String> line = of(stage.isEmpty() ? "run" : stage.replace("consensus", "plan"), given);
        line.add(1, "--agent=host");
        // The others are hands off, and correct a red attempt within their caps.
        if (stage.isEmpty() && !given.path("workflow").asText().matches("autopilot|team")) {
            line.add(1, "--wait-on-red");
        }
        return line;
    }

    static List<String> of(String command, JsonNode given) {
        List<String> line = new ArrayList<>(List.of(command));
        String operand = given.has("goal") ? "goal" : given.has("text") ? "text" : "run";
        for (Map.Entry<String, JsonNode> argument : given.properties()) {
            JsonNode value = argument.getValue();
            String option = "--" + argument.getKey().replace('_', '-');
            if (argument.getKey().equals("checks")) {
                value.forEach(check -> line.add("--check=" + check.asText()));
            } else if (value.booleanValue()) {
                line.add(option);
            } else if (value.isTextual()
                    && !value.asText().isEmpty()
                    && !List.of(operand, "answer").contains(argument.getKey())) {
                line.add(option + "=" + value.asText());
            }
        }
        if (given.has(operand)) {
            line.addAll(List.of("--", given.path(operand).asText()));
        }
        return line;
    }
}
