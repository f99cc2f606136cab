package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Loop;
import dev.setpoint.journal.Disk;
import dev.setpoint.judge.Baseline;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Glob;
import dev.setpoint.plan.Handoff;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Rubric;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.browser.Recipe;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.survey.Survey;
import dev.setpoint.settings.RubricFile;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SkillRubrics;
import dev.setpoint.workspace.Store;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What every stage of one run works with.
 *
 * @param instructions the repository's AGENTS.md and CLAUDE.md
 * @param rubrics as they were before the work
 */
record Context(
        Request request, Settings settings, Steps steps, Store store, String instructions, List<Rubric> rubrics) {
    private static final int MOST_LESSONS = 10;

    static Context of(Request request, Settings settings, Steps steps, Store store) throws IOException {
        String start = request.start().tree();
        Predicate<String> hidden = Glob.anyOf(settings.list(Setting.FORBIDDEN_READ));
        // The one is often just a link or a pointer to the other.
        String instructions = Stream.of(
                        hidden.test("AGENTS.md") ? "" : store.text(start, "AGENTS.md"),
                        hidden.test("CLAUDE.md") ? "" : store.text(start, "CLAUDE.md"))
                .map(String::strip)
                .filter(text -> !text.matches("@?[\\w./]*"))
                .distinct()
                .collect(joining("\n\n"));
        String before = request.given().before(request.start());
        List<String> skills = new ArrayList<>(sprints(settings) ? List.of(SkillRubrics.DESIGN) : List.of());
        skills.addAll(settings.list(Setting.SKILLS));
        boolean designSystem =
                skills.contains(SkillRubrics.DESIGN) && settings.rig().hasTokens(new Project(store, before));
        return new Context(
                request,
                settings,
                steps,
                store,
                instructions,
                SkillRubrics.beside(RubricFile.all(store, before), skills, designSystem));
    }

    /** Whether an evaluator judges the criteria, by using the app. */
    boolean sprints() {
        return sprints(settings);
    }

    private static boolean sprints(Settings settings) {
        return settings.workflow()
                .filter(workflow -> workflow.has(Stage.Kind.SPRINT))
                .isPresent();
    }

    /** The tree that the run started from. */
    String start() {
        return request.start().tree();
    }

    /** The user's own words: the goal, and any specification that they gave. */
    String source() {
        return (request.goal() + "\n\n" + request.given().spec()).strip();
    }

    /** The packet for work on the whole goal. */
    Packet packet() {
        return packet(source(), List.of());
    }

    Packet packet(Agenda agenda) {
        return packet(agenda.source(), agenda.model().lines());
    }

    Packet packet(String goal, List<String> known) {
        return new Packet(
                goal,
                "",
                List.of(),
                List.of(),
                List.of(),
                Stream.concat(learned(request.lessons()), known.stream()).toList(),
                request.inherited().guidance(),
                instructions,
                budget(),
                rubrics);
    }

    /** The packet for one unit. {@code evidence} is what the units that it needs have shown. */
    Packet packet(Agenda agenda, Subgoal unit, Handoff handoff, List<String> evidence, List<String> lessons) {
        return new Packet(
                handoff.source(),
                unit.goal().equals(handoff.source()) ? "" : unit.goal(),
                handoff.requirements(),
                handoff.constraints().stream().map(Plan.Constraint::text).toList(),
                handoff.restated(),
                Stream.of(learned(lessons), evidence.stream(), agenda.model().lines().stream())
                        .flatMap(lines -> lines)
                        .toList(),
                request.inherited().guidance(),
                instructions,
                budget(),
                rubrics);
    }

    private static Stream<String> learned(List<String> lessons) {
        return lessons.stream()
                .skip(Math.max(0, lessons.size() - MOST_LESSONS))
                .map(lesson -> "Learned here before: " + lesson);
    }

    private int budget() {
        return settings.briefTokens();
    }

    /** {@code tree} as any role may see it, with {@code head} as its HEAD. */
    View view(String tree, String head) {
        return new View(tree, head, settings.list(Setting.FORBIDDEN_READ), List.of());
    }

    String diff(String from, String to) throws IOException {
        return new String(
                store.diff(view(from, "").shown(store), view(to, "").shown(store), List.of("--patch"), List.of()),
                UTF_8);
    }

    /** How the app in {@code tree} is started; nothing if there is none. */
    Optional<Recipe> app(String tree) throws IOException {
        return settings.rig().recipe(new Project(store, tree), "");
    }

    /** Whether {@code tree} holds no project yet. */
    boolean bare(String tree) throws IOException {
        return Survey.bare(new Project(store, tree));
    }

    Baseline baseline(Terms terms) throws IOException {
        return new Baseline(steps, store, terms, settings);
    }

    Reading measure(String key, String tree, Check check) throws IOException {
        return steps.measure(key, tree, check, settings.duration(Setting.CHECK_TIMEOUT), true);
    }

    Predicate<String> tests() {
        return Glob.anyOf(settings.list(Setting.TESTS)).or(TestFiles::holds);
    }

    /** Nothing can be kept from a host that wrote it. */
    boolean holdsOut() {
        return settings.flag(Setting.HELD_OUT) && !steps.cast().hosted();
    }

    /** Whether the user has left a piece of scaffolding on. */
    boolean has(Piece piece) {
        return !settings.switchedOff().contains(piece);
    }

    /** Writes a document to the run's folder, for the user. */
    void save(String name, String text) throws IOException {
        Disk.write(steps.state().folder().path().resolve(name), text);
    }

    Loop attempts(int cap) {
        return new Loop(cap, waitsOnRed(), false, has(Piece.RESET));
    }

    boolean waitsOnRed() {
        return settings.flag(Setting.SUPERVISED) || settings.flag(Setting.WAIT_ON_RED);
    }
}
