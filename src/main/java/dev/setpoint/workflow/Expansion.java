package dev.setpoint.workflow;

import dev.setpoint.brief.SpecBrief;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.plan.Analysis;
import dev.setpoint.plan.Design;
import dev.setpoint.plan.Spec;
import dev.setpoint.plan.Trace;
import dev.setpoint.settings.Setting;
import dev.setpoint.workflow.Consultation.Form;
import dev.setpoint.workflow.Documents.Found;
import dev.setpoint.workflow.Note.Report.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The analyst says what is required and the architect how, and the person may look at the specification. */
final class Expansion {
    private static final String KEY = "expansion";
    private static final Form<Analysis> ANALYST =
            new Form<>(SpecBrief.ANALYST, "requirements", Analysis.class, Analysis::faults);
    private static final Form<Design> ARCHITECT =
            new Form<>(SpecBrief.ARCHITECT, "approach", Design.class, Design::faults);

    private final Inception inception;
    private final Context context;
    private final Documents documents;
    private final List<String> said = new ArrayList<>();

    Expansion(Inception inception) {
        this.inception = inception;
        this.context = inception.context;
        this.documents = inception.documents;
    }

    void run() throws IOException {
        Found inherited = documents.inherited(KEY, Documents.SPEC);
        Spec spec = inherited.exists() ? new Spec(inherited.text()) : write(KEY, "");
        boolean waits = context.settings().flag(Setting.PAUSE_AFTER_EXPANSION)
                || context.settings().flag(Setting.SUPERVISED);
        for (int version = 1; ; version++) {
            String key = KEY + "/" + version;
            Path file = documents.path(Documents.SPEC);
            documents.save(key, Documents.SPEC, spec);
            inception.report(key, "Specification", spec, List.of(new Row("File", file.toString())));
            if (!waits) {
                break;
            }
            String changes = context.steps()
                    .await(
                            key + "/hold",
                            new Stop(
                                    Reason.SPEC_READY,
                                    "The specification is ready, and no file has changed. Edit it if you like, then resume: "
                                            + file))
                    .text();
            Found edited = documents.edited(key + "/read", Documents.SPEC);
            spec = edited.exists() ? new Spec(edited.text()) : spec;
            if (changes.isEmpty()) {
                break;
            }
            said.add(changes);
            spec = write(KEY + "-" + (version + 1), spec.text());
        }
        inception.course.specify(spec.passedOn("The specification, which holds where it differs from the interview"));
    }

    /** {@code earlier} is the version that the user sent back; empty at first. */
    private Spec write(String key, String earlier) throws IOException {
        List<String> task = earlier.isEmpty()
                ? List.of()
                : List.of("The user sent the specification back. Change what they ask for, and keep the rest.");
        Analysis analysis = new Consultation<>(inception, key, ANALYST, task, earlier).run(said);
        if (earlier.isEmpty() && analysis.ambiguous(inception.trace(said)) && inception.mayInterview()) {
            analysis = clarified(analysis);
        }
        // What the user let stand or wrote in the earlier version is theirs, but for what it marks as assumed.
        String kept = new Spec(earlier).stated();
        String goal = context.request().goal();
        String required = analysis.document(goal, trace(kept), null, List.of()).text();
        Design design = new Consultation<>(
                        inception,
                        key,
                        ARCHITECT,
                        task,
                        earlier.isEmpty() ? required : required + "\nThe version that came back:\n\n" + earlier)
                .run(said);
        return analysis.document(goal, trace(kept), design, said);
    }

    private Trace trace(String kept) throws IOException {
        return inception.trace(Stream.concat(said.stream(), kept.lines()).toList());
    }

    /** An interview with no answers adds only assumptions, which need no second analysis. */
    private Analysis clarified(Analysis analysis) throws IOException {
        String key = KEY + "/interview";
        inception.notice(
                key, "More of the requirements are assumed or open than come from you, so there is an interview.");
        Interview interview = new Interview(
                inception,
                key,
                analysis.questions().stream().map(Trace.Open::question).toList());
        interview.guidance.addAll(said);
        inception.settle(key, interview.run());
        return interview.answered() ? new Consultation<>(inception, key, ANALYST, List.of(), "").run(said) : analysis;
    }
}
