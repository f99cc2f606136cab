package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Intent;
import dev.setpoint.plan.Situation;
import dev.setpoint.plan.Spec;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.SystemModel;
import dev.setpoint.plan.Trace;
import dev.setpoint.plan.Workflow;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.survey.Survey;
import dev.setpoint.workflow.Documents.Found;
import dev.setpoint.workflow.Note.Report.Row;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The stages that turn an idea into something to plan from: intake, the interview and expansion. */
final class Inception {
    private static final int MOST_SHOWN = 12;

    final Course course;
    final Context context;
    final Documents documents;
    private final Project project;
    private final Workflow workflow;

    private Inception(Course course) {
        this.course = course;
        this.context = course.context;
        this.documents = new Documents(context);
        this.project = new Project(context.store(), context.start());
        this.workflow = course.triage.workflow();
    }

    /** With a plan in hand there is nothing left to settle, and with a specification nothing but intake. */
    static void run(Course course, Stage.Kind stage) throws IOException {
        Request request = course.context.request();
        if (request.plan() != null || request.inherited().agenda() != null) {
            return;
        }
        Inception inception = new Inception(course);
        if (!inception.workflow.has(Stage.Kind.INTAKE)) {
            inception.notice(
                    "intake/skipped",
                    "Risk: this workflow has no intake, so no snapshot of the facts, constraints and unknowns is taken or reused,"
                            + " and a goal that asks for no change isn't refused. Put \"intake\" first to have one.");
        }
        if (stage == Stage.Kind.INTAKE) {
            inception.intake();
            // `setpoint plan` holds no interview, but builds on one.
            if (inception.workflow.name().equals("plan")
                    && request.given().spec().isEmpty()) {
                inception.reusesInterview();
            }
        } else if (request.given().spec().isEmpty()) {
            if (stage == Stage.Kind.INTERVIEW) {
                inception.interviewIfNeeded();
            } else {
                new Expansion(inception).run();
            }
        }
    }

    private void intake() throws IOException {
        String goal = context.request().goal();
        if (workflow.name().equals("autopilot") && Intent.of(goal) == Intent.SMALL_FIX) {
            notice(
                    "intake/lighter",
                    "This looks like one small fix, for which a lighter workflow would do: leave out --workflow. Going on as asked.");
        }
        Found earlier = documents.earlierSnapshot();
        List<Row> rows = new ArrayList<>();
        if (earlier.exists()) {
            documents.save("intake", Documents.SNAPSHOT, new Spec(earlier.text()));
            course.specify(new Spec(earlier.text()).passedOn("An earlier snapshot, which may be out of date"));
            rows.add(new Row("Reused", earlier.name()));
        } else {
            Situation situation = Situation.of(
                    goal,
                    context.request().checks(),
                    survey(),
                    Triage.located(context.source(), files()),
                    !brownfield());
            documents.save("intake", Documents.SNAPSHOT, situation.document());
            situation
                    .fields()
                    .forEach((name, items) -> rows.add(new Row(
                            name.replaceFirst("^Task.*", "Task")
                                    .replace("Desired o", "O")
                                    .replace("Known f", "F")
                                    .replace("Likely t", "T"),
                            some(items))));
        }
        context.steps().note("intake/report", new Note.Report("intake", "Snapshot", Band.GREEN, rows));
    }

    private void interviewIfNeeded() throws IOException {
        boolean alone = !workflow.builds();
        if (!reusesInterview() && (alone || vague())) {
            settle("interview", new Interview(this, "interview", List.of()).run());
        }
        if (alone) {
            documents.publishInterview();
        }
    }

    private boolean reusesInterview() throws IOException {
        Found found = documents.inherited("interview", Documents.INTERVIEW);
        if (!found.exists() && workflow.builds()) {
            found = documents.earlierInterview();
        }
        if (!found.others().isEmpty()) {
            notice(
                    "interview/others",
                    "Not reused, as it seems to be about another goal: " + Words.some(found.others())
                            + ". To build from it, pass it as --spec.");
        }
        if (found.exists()) {
            report("interview", "Reused", new Spec(found.text()), List.of(new Row("From", found.name())));
            settle("interview", new Spec(found.text()));
        }
        return found.exists();
    }

    private boolean vague() {
        return Intent.vague(context.request().goal())
                && context.request().checks().stream().noneMatch(check -> check.duty() == Check.Duty.TARGET);
    }

    /** Whether the workflow has an interview, and its stage found no reason for one. */
    boolean mayInterview() throws IOException {
        return workflow.has(Stage.Kind.INTERVIEW)
                && context.steps()
                        .recorded("interview/saved", "", Boolean.class)
                        .isEmpty();
    }

    void settle(String key, Spec interview) throws IOException {
        documents.save(key, Documents.INTERVIEW, interview);
        course.specify(interview.passedOn("From the interview"));
    }

    /** All that is settled so far, and what code knows of the project. */
    Packet packet() throws IOException {
        return context.packet(course.source(), survey().lines());
    }

    /** Against the user's words so far, and {@code more} of them. */
    Trace trace(List<String> more) throws IOException {
        return new Trace(
                new Spec(course.source()).stated() + "\n"
                        + Stream.concat(context.request().inherited().guidance().stream(), more.stream())
                                .map(Spec::answer)
                                .collect(joining("\n")),
                files());
    }

    boolean brownfield() throws IOException {
        return !Survey.bare(project);
    }

    View view() {
        return context.view(context.start(), context.start());
    }

    void notice(String key, String text) {
        context.steps().note(key, new Note.Notice(text));
    }

    /** A stage's boxed report, which ends with what its document assumes. */
    void report(String key, String title, Spec document, List<Row> first) {
        List<String> assumed = document.assumptions();
        List<Row> rows = new ArrayList<>(first);
        if (!assumed.isEmpty()) {
            rows.add(new Row("Assumed", some(assumed)));
        }
        context.steps()
                .note(
                        key + "/report",
                        new Note.Report(
                                key.contains("interview") ? "interview" : "expansion",
                                title,
                                assumed.isEmpty() ? Band.GREEN : Band.YELLOW,
                                rows));
    }

    private static String some(List<String> items) {
        return items.stream()
                        .limit(MOST_SHOWN)
                        .map(item -> Words.line(item, 300))
                        .collect(joining("\n"))
                + (items.size() > MOST_SHOWN ? "\nand " + (items.size() - MOST_SHOWN) + " more" : "");
    }

    private SystemModel survey() throws IOException {
        return Survey.of(project, context.request().checks());
    }

    private Set<String> files() throws IOException {
        return context.store().files(view().shown(context.store())).keySet();
    }
}
