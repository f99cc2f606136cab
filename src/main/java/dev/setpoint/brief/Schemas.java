package dev.setpoint.brief;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The format of each role's answer. */
public final class Schemas {
    private Schemas() {}

    /** A role's JSON Schema; nothing where it answers in free text. */
    public static Optional<String> of(String role) {
        return Optional.of(role.endsWith("reviewer") ? "verdict" : role)
                .filter(name -> Set.of("verdict", "planner", "qa", "interviewer", "analyst", "architect")
                        .contains(name))
                .map(name -> Template.resource("brief/" + name + ".schema.json"));
    }

    /** Each way in which {@code answer} breaks the role's schema. */
    public static List<String> faults(String role, JsonNode answer) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(of(role).orElseThrow())
                .validate(answer)
                .stream()
                .map(fault -> fault.toString().replaceFirst("^: ", ""))
                .toList();
    }
}
