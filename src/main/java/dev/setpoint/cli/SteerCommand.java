package dev.setpoint.cli;

import dev.setpoint.service.Archive;
import dev.setpoint.service.Steering;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Give a run a new instruction, while it goes on or after it has ended.")
final class SteerCommand implements Subcommand {
    @Parameters(paramLabel = "TEXT", description = "What to add or change, in quotes.")
    String text = "";

    @Option(names = "--run", paramLabel = "RUN", description = "Default: this repository's latest.")
    @Nullable
    String name;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        RunState run = new Archive(console.host()).find(name);
        Steering.Result result = new Steering(console.host(), console).steer(run, text, options.settings());
        if (result instanceof Steering.Result.Continued continued) {
            return Summary.ofEnded(continued.run(), console);
        }
        String message = ((Steering.Result.Told) result).message();
        console.tell(message);
        console.emit("steered", Map.of("run", run.folder().id(), "message", message));
        return 0;
    }
}
