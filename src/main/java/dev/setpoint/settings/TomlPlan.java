package dev.setpoint.settings;

import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Criterion.Basis;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import java.util.List;
import java.util.stream.Stream;

/** Reads a plan in TOML. */
final class TomlPlan {
    static final List<String> UNIT = List.of(
            "goal",
            "id",
            "check",
            "tests",
            "judged",
            "criteria",
            "writes",
            "needs",
            "done",
            "parent",
            "priority",
            "reads",
            "forbidden",
            "steps",
            "preconditions",
            "risks",
            "covers",
            "constraints",
            "topics",
            "demand",
            "independence",
            "discovers");
    private static final int USUAL_STRENGTH = 3;

    private TomlPlan() {}

    static Draft read(UserFile file) {
        Table top = new Table(
                file,
                file.toml(
                        "A unit is [[unit]], then lines such as goal = \"text in double quotes\"; text with a backslash goes in 'single quotes'. Name a checklist .md."),
                "",
                List.of("goal", "unit", "requirement", "constraint", "planning"));
        List<Table> units = top.tables("unit", UNIT);
        if (units.isEmpty()) {
            throw file.fault(1, "the plan has no unit. Add a line [[unit]], and below it goal = \"what to do\".");
        }
        Table planning = top.table("planning", List.of("system", "replaces", "more_reliable", "worth_coordination"));
        Plan frame = new Plan(
                top.text("goal"),
                planning.texts("system"),
                requirements(top),
                constraints(top),
                new Plan.Split(planning.text("more_reliable"), planning.text("worth_coordination")),
                List.of(),
                planning.texts("replaces"));
        Ids ids = idsOf(units);
        return new Draft(
                file,
                frame,
                units.stream()
                        .map(table -> new Draft.Entry(
                                unit(table, ids), table.flag("done"), !table.has("criteria"), table::line))
                        .toList());
    }

    private static List<Plan.Requirement> requirements(Table top) {
        List<Table> tables = top.tables("requirement", List.of("text", "id", "quote", "evidence"));
        Ids ids = idsOf(tables);
        return tables.stream()
                .map(table -> new Plan.Requirement(
                        id(table, "text", ids), table.required("text"), table.text("quote"), table.text("evidence")))
                .toList();
    }

    private static List<Plan.Constraint> constraints(Table top) {
        List<Table> tables =
                top.tables("constraint", List.of("text", "id", "quote", "evidence", "strength", "compensation"));
        Ids ids = idsOf(tables);
        return tables.stream()
                .map(table -> new Plan.Constraint(
                        id(table, "text", ids),
                        table.required("text"),
                        table.text("quote"),
                        table.text("evidence"),
                        strength(table),
                        table.text("compensation")))
                .toList();
    }

    private static Subgoal unit(Table table, Ids ids) {
        Table demand = table.table("demand", List.of("sources", "items", "decisions"));
        return new Subgoal(
                id(table, "goal", ids),
                table.text("parent"),
                table.flag("done") ? table.text("goal") : table.required("goal"),
                table.choice("priority", Subgoal.Priority.P1),
                table.texts("needs"),
                table.texts("covers"),
                table.keys().stream().flatMap(key -> criteria(table, key)).toList(),
                table.texts("writes"),
                table.texts("reads"),
                table.texts("forbidden"),
                table.texts("preconditions"),
                table.tables("risks", List.of("risk", "prevention", "high", "checkpoint")).stream()
                        .map(risk -> new Subgoal.Risk(
                                risk.text("risk"), risk.text("prevention"), risk.flag("high"), risk.text("checkpoint")))
                        .toList(),
                table.texts("constraints"),
                table.texts("topics"),
                table.texts("steps"),
                new Subgoal.Demand(
                        demand.number("sources", 1), demand.number("items", 1), demand.number("decisions", 1)),
                table.choice("independence", Subgoal.Independence.NONE),
                table.flag("discovers"));
    }

    private static Stream<Criterion> criteria(Table unit, String key) {
        return switch (key) {
            case "check" ->
                unit.texts(key).stream().map(command -> new Criterion(unit.text("goal"), Basis.CHECK, command));
            case "tests" -> unit.texts(key).stream().map(text -> new Criterion(text, Basis.TEST, ""));
            case "judged" -> unit.texts(key).stream().map(text -> new Criterion(text, Basis.REVIEW, ""));
            case "criteria" ->
                unit.tables(key, List.of("text", "basis", "check")).stream().map(table -> criterion(table, unit));
            default -> Stream.empty();
        };
    }

    private static Criterion criterion(Table table, Table unit) {
        String check = table.text("check");
        Basis basis = table.choice("basis", check.isBlank() ? Basis.REVIEW : Basis.CHECK);
        return new Criterion(table.has("text") ? table.text("text") : unit.text("goal"), basis, check);
    }

    private static int strength(Table constraint) {
        int strength = constraint.number("strength", USUAL_STRENGTH);
        if (strength < 1 || strength > 5) {
            throw constraint.fault("strength", "strength can't be " + strength + ". Make it a number from 1 to 5.");
        }
        return strength;
    }

    private static Ids idsOf(List<Table> tables) {
        return new Ids(tables.stream().map(table -> table.text("id")));
    }

    private static String id(Table table, String source, Ids ids) {
        return table.has("id") ? table.text("id") : ids.from(table.text(source));
    }
}
