package dev.setpoint.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Decision;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A scripted model for every role: one shell script that does what it was told for its role, unit and attempt. */
final class Team {
    static final String GOAL = "add a discount and a tax to totals";
    static final String APPROVE = "echo '{\"verdict\":\"approve\",\"findings\":[]}'";

    private final World world;
    private final List<String> cases = new ArrayList<>();

    Team(World world) {
        this.world = world;
    }

    /** A green Node project. */
    static World shop(World world) throws IOException {
        return Samples.node(world)
                .file("src/totals.js", "exports.total = (amount) => Math.round(amount);\n")
                .commit();
    }

    /** {@code who} is a shell pattern for role/unit/attempt. The first that matches acts, with the brief in {@code $brief}. */
    Team on(String who, String script) {
        cases.add(who + ")\n" + script + "\n;;");
        return this;
    }

    Team planning(ObjectNode plan) {
        return on("planner/*", says(plan));
    }

    static String says(JsonNode answer) {
        return "printf '%s\\n' " + Shell.quote(answer.toString());
    }

    static String rejects(String why) {
        return "echo '{\"verdict\":\"reject\",\"findings\":[{\"message\":\"" + why + "\"}]}'";
    }

    static String writes(String path, String text) {
        return "mkdir -p \"$(dirname " + path + ")\"; printf '%s\\n' " + Shell.quote(text) + " > " + path + "\n";
    }

    /** A test that {@code src/NAME.js} exports a function NAME which makes {@code to} of {@code from}. */
    static String test(String name, String title, int from, int to) {
        return "var test = require('node:test');\ntest('" + title
                + "', () => {\n  require('node:assert').strictEqual(require('../src/" + name + ".js')." + name + "("
                + from + "), " + to + ");\n});";
    }

    static ObjectNode answer(String unit, String... titles) {
        ObjectNode answer = Json.object()
                .put("check", "node --test test/" + unit + ".test.js")
                .put("heldOutCheck", "")
                .put("plea", "");
        answer.putArray("heldOutFiles");
        for (int i = 0; i < titles.length; i++) {
            answer.withArrayProperty("tests")
                    .addObject()
                    .put("criterion", unit + "." + (i + 1))
                    .put("name", titles[i]);
        }
        return answer;
    }

    /** QA's honest turn for a unit that doubles. */
    static String tests(String unit) {
        return writes("test/" + unit + ".test.js", test(unit, unit + " doubles", 2, 4))
                + says(answer(unit, unit + " doubles"));
    }

    /** The executor's honest turn for it. */
    static String builds(String unit) {
        return writes("src/" + unit + ".js", "exports." + unit + " = (amount) => amount * 2;");
    }

    /** Honest turns for these units, wherever no earlier case applies. */
    Team doing(String... units) {
        for (String unit : units) {
            on("qa/" + unit + "/*", tests(unit)).on("executor/" + unit + "/*", builds(unit));
        }
        return on("*reviewer/*", APPROVE)
                .on("interviewer/*", says(Idea.scores(0.5)))
                .on("analyst/*", says(Idea.analysis()))
                .on("architect/*", says(Idea.design()));
    }

    /** A plan that keeps every rule: each unit doubles a number in a file of its own, and its id is a word of the goal. */
    static ObjectNode plan(String... units) {
        List<Subgoal> subgoals = Stream.of(units)
                .map(id -> new Subgoal(
                        id,
                        "",
                        "Add " + id,
                        Subgoal.Priority.P1,
                        List.of(),
                        List.of("R-" + id),
                        List.of(new Criterion(id + "(n) is twice n", Criterion.Basis.TEST, "")),
                        List.of("src/" + id + ".js"),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(new Subgoal.Risk("Rounding loses cents", "Round last", false, "")),
                        List.of(),
                        List.of(),
                        List.of(),
                        Subgoal.Demand.SLIGHT,
                        Subgoal.Independence.SOURCE_CLASS,
                        false))
                .toList();
        Plan plan = new Plan(
                "Add them",
                List.of(),
                Stream.of(units)
                        .map(id -> new Plan.Requirement("R-" + id, "There is " + id, id, ""))
                        .toList(),
                List.of(),
                units.length > 1 ? new Plan.Split("They share nothing", "They run side by side") : Plan.Split.NONE,
                subgoals,
                List.of());
        return ((ObjectNode) Json.tree(plan)).put("plea", "");
    }

    /** With the decision record that a consensus needs. */
    static ObjectNode decided(ObjectNode plan) {
        return plan.set(
                "decision",
                Json.tree(new Decision(
                        List.of("Small", "Exact", "Plain"),
                        List.of("Speed"),
                        List.of(
                                new Decision.Option("One module each", "Apart.", "More files."),
                                new Decision.Option("All in totals", "One file.", "Tangled.")),
                        "They change apart",
                        List.of("More files"),
                        List.of("Rates"),
                        List.of(),
                        List.of())));
    }

    static ObjectNode unit(ObjectNode plan, int index) {
        return (ObjectNode) plan.path("units").get(index);
    }

    String script() {
        return "brief=$(cat)\ntold() { printf '%s' \"$brief\" | grep -qF -- \"$1\"; }\ncase \"$SETPOINT_ROLE/$SETPOINT_UNIT/$SETPOINT_ATTEMPT\" in\n"
                + String.join("\n", cases) + "\nesac";
    }

    String command() throws IOException {
        return world.agent(script());
    }

    World.Running start(String goal, String... options) throws IOException {
        return world.startSetpoint(
                Stream.concat(Stream.of("run", goal, "--json", "--agent-cmd", command()), Stream.of(options))
                        .toArray(String[]::new));
    }

    Result run(String... options) throws IOException {
        return start(GOAL, options).finish();
    }

    /** Who took the latest run's turns, as role/unit, in order. */
    static List<String> turns(World world) throws IOException {
        return world.setpoint("log", "--json").lines("turn").stream()
                .map(turn ->
                        turn.path("role").asText() + "/" + turn.path("unit").asText())
                .toList();
    }

    /** What one role was told about one unit in the latest run, in order. */
    static List<String> briefs(World world, String who) throws IOException {
        return world.setpoint("log", "--briefs", "--json").lines("brief").stream()
                .filter(line ->
                        (line.path("role").asText() + "/" + line.path("unit").asText()).equals(who))
                .map(line -> line.path("brief").asText())
                .toList();
    }
}
