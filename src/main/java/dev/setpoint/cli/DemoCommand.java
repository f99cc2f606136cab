package dev.setpoint.cli;

import dev.setpoint.service.Demo;
import dev.setpoint.workflow.Note;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Watch a recorded agent cheat, get caught, and then fix the bug.")
final class DemoCommand implements Subcommand {
    @Override
    public int run(Console console) throws IOException {
        String notice =
                "This is a demo on a bundled sample. The agent is recorded; git, the tests and the controller are real.";
        console.say(console.style().bold(notice) + "\n");
        console.emit("notice", new Note.Notice(notice));
        return Summary.ofEnded(Demo.run(console.host(), console), console);
    }
}
