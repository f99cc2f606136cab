package dev.setpoint.cli;

import dev.setpoint.brief.Outline;
import dev.setpoint.service.Hosting;

/** The step that the host is to take: its role, what to undo first, its brief, and how to answer. */
final class StepView {
    private StepView() {}

    static void show(Hosting.Step step, String run, Console console) {
        Style style = console.style();
        console.say(style.bold("YOUR STEP") + "  " + step.role()
                + (step.role().startsWith(step.unit()) ? "" : " of " + Style.safe(step.unit())) + ", attempt "
                + step.attempt() + ", in run " + run);
        if (!step.undo().isEmpty()) {
            console.say(style.literal("Undo first", step.undo()));
        }
        if (step.helper()) {
            console.say(style.row(
                    "Not yours",
                    "Give the brief below, and nothing else, to a fresh subagent, and submit its answer unchanged."
                            + " If you can't start one, submit `BLOCKED: no helper`; the work is then unverified."));
        }
        console.say("\n" + Style.safe(step.brief()).strip() + "\n");
        // The other briefs spell out their short formats themselves.
        if (step.schema() != null && !step.brief().contains("Answer with only this JSON")) {
            console.say("The answer is one JSON object with these fields. Leave out any that would be empty.\n"
                    + Outline.of(step.schema()) + "\n");
        }
        console.say(style.row(
                "Then",
                "submit " + (step.schema() == null ? "a sentence or two" : "the JSON") + " for the step "
                        + Style.safe(step.key())
                        + " (on standard input to `setpoint submit --step`, or with its tool)"));
    }
}
