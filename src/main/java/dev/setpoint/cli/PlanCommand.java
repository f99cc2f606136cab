package dev.setpoint.cli;

import dev.setpoint.service.Order;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Have a planner, an architect and a critic agree on a plan; resume carries it out.")
final class PlanCommand implements Subcommand {
    @Parameters(paramLabel = "GOAL", arity = "0..1", description = "What to achieve, in quotes.")
    String goal = "";

    @Option(
            names = "--review",
            paramLabel = "FILE",
            description = "Only have the critic judge this plan. Exits with 1 on a rejection.")
    String review = "";

    @Option(names = "--spec", paramLabel = "FILE", description = "A specification to plan from.")
    String spec = "";

    @Option(
            names = "--deliberate",
            description = "Also require a pre-mortem and a test plan. Default: where the goal sounds risky.")
    boolean deliberate;

    @Option(names = "--fresh", description = "Start anew, even if an unfinished run has this goal.")
    boolean fresh;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        boolean reviews = !review.isEmpty();
        Settings flags = options.settings()
                .with(Setting.WORKFLOW, reviews ? ":plan-review" : ":plan")
                .with(Setting.DELIBERATE, deliberate ? true : null);
        Order order = new Order(
                reviews && goal.isBlank() ? "what the plan in " + review + " sets out to do" : goal,
                "",
                spec,
                review,
                "",
                !reviews,
                fresh || reviews);
        return Summary.ofEnded(new Runs(console.host(), console).start(order, flags), console);
    }
}
