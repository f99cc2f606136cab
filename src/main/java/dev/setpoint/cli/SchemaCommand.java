package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Assignment;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Json;
import dev.setpoint.settings.SettingsSchema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print the JSON Schema of a role's answer, or of setpoint.toml.")
final class SchemaCommand implements Subcommand {
    @Parameters(
            paramLabel = "ROLE",
            description =
                    "executor, interviewer, analyst, architect, planner, qa, or any role whose name ends in reviewer; or settings.")
    String role = "";

    @Override
    public int run(Console console) {
        JsonNode schema;
        if (role.equals("settings")) {
            schema = SettingsSchema.ofProject();
        } else if (Schemas.of(role).isPresent()) {
            schema = Json.lenient(Schemas.of(role).orElseThrow());
        } else if (role.equals(Assignment.EXECUTOR)) {
            schema = Json.object()
                    .put("type", "string")
                    .put(
                            "description",
                            "Free text. A line that starts BLOCKED: gives up, one that starts ASK: waits for the user, and one that starts DISPUTE: contests an acceptance test.");
        } else {
            throw Reason.USAGE.halt(
                    "There is no role called \"" + role
                            + "\". The roles are executor, interviewer, analyst, architect, planner, qa, code-reviewer and test-reviewer. For setpoint.toml, say settings.");
        }
        console.pass((console.json() ? schema + "\n" : Json.indented(schema)).getBytes(UTF_8));
        return 0;
    }
}
