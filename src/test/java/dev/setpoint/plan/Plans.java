package dev.setpoint.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One valid plan, and ways to change one thing in it. Changes are JSON with single quotes. */
final class Plans {
    static final String GOAL = "Add user search to the API. Show the results on a page. Never log the query.";
    static final Map<String, Long> SIZES =
            Map.of("src/api.js", 4000L, "src/page.js", 400L, "src/big.js", 160_004L, "AGENTS.md", 80L);
    static final Plan VALID = with(
            Plan.of(List.of(unit("api", "{covers: ['R1'], constraints: ['C1']}"), unit("page", "{covers: ['R2']}"))),
            """
            {requirements: [{id: 'R1', text: 'Users can be searched', quote: 'user search', evidence: ''},
                            {id: 'R2', text: 'A page shows them', quote: 'results on a page', evidence: ''}],
             constraints: [{id: 'C1', text: 'No query is logged', quote: 'Never log the query', evidence: '',
                            strength: 3, compensation: ''}],
             split: {moreReliable: 'Two skills', worthCoordination: 'They run side by side'}}""");

    private Plans() {}

    static Subgoal unit(String id, String changes) {
        Subgoal plain = Subgoal.of(
                id,
                "Build it",
                List.of(),
                List.of("src/" + id + ".js"),
                List.of(new Criterion("It works", Criterion.Basis.TEST, "")));
        return with(with(plain, """
                {independence: 'source_class', covers: ['R1'],
                 risks: [{risk: 'Case is ignored', prevention: 'Test both', high: false, checkpoint: ''}]}"""), changes);
    }

    @SuppressWarnings("unchecked")
    static <T extends Record> T with(T value, String changes) {
        try {
            JsonNode tree = new ObjectMapper()
                    .reader()
                    .withFeatures(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
                    .readTree(changes);
            return (T) Json.value(((ObjectNode) Json.tree(value)).setAll((ObjectNode) tree), value.getClass());
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(changes, e);
        }
    }

    static Plan units(Plan plan, Subgoal... units) {
        return with(plan, "{units: " + Json.text(units) + "}");
    }

    static Plan adding(Plan plan, Subgoal... more) {
        return units(plan, Stream.concat(plan.units().stream(), Stream.of(more)).toArray(Subgoal[]::new));
    }

    static Plan changing(Plan plan, String id, String changes) {
        return units(
                plan,
                plan.units().stream()
                        .map(unit -> unit.id().equals(id) ? with(unit, changes) : unit)
                        .toArray(Subgoal[]::new));
    }

    static Plan constrained(Plan plan, Plan.Constraint... constraints) {
        return with(plan, "{constraints: " + Json.text(constraints) + "}");
    }

    static Plan requiring(Plan plan, Plan.Requirement... requirements) {
        return with(plan, "{requirements: " + Json.text(requirements) + "}");
    }

    /** Each unit needs the one after it, so that a search from the first goes all the way down. */
    static List<Subgoal> chain(int length) {
        return IntStream.range(0, length)
                .mapToObj(i -> Subgoal.of(
                        "u" + i,
                        "Build it",
                        i + 1 < length ? List.of("u" + (i + 1)) : List.of(),
                        List.of(),
                        List.of(new Criterion("It works", Criterion.Basis.REVIEW, ""))))
                .toList();
    }
}
