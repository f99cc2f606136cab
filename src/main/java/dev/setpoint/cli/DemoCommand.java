package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.service.Demo;
import dev.setpoint.workflow.Note;
import java.io.IOException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Watch a real run with a recorded agent.")
final class DemoCommand implements Subcommand {
    @Parameters(
            paramLabel = "NAME",
            arity = "0..1",
            description =
                    "fix (the default): it cheats, is caught, and fixes the bug. feature: a sentence becomes a feature. autopilot: an empty folder becomes a program.")
    String name = "fix";

    @Override
    public int run(Console console) throws IOException {
        Demo demo = Stream.of(Demo.values())
                .filter(known -> Words.label(known).equals(name))
                .findFirst()
                .orElseThrow(() ->
                        Reason.USAGE.halt("There is no demo called \"" + name + "\". Use fix, feature or autopilot."));
        String notice =
                "This is a demo on a bundled sample. The agent is recorded, and its answers are model-written; git, the tests and the controller are real.";
        console.say(console.style().bold(console.style().flow(console.style().words(notice), 0)) + "\n");
        console.emit("notice", new Note.Notice(notice));
        return Summary.ofEnded(demo.run(console.host(), console), console);
    }
}
