package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Reason;
import dev.setpoint.service.Runs;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "In host mode, end the step in hand. Its answer is read from standard input.")
final class SubmitCommand implements Subcommand {
    private static final int LONGEST = 512 * 1024;

    @Mixin
    RunName name = new RunName();

    @Option(
            names = "--step",
            paramLabel = "KEY",
            description = "The step that it answers, so that a repeated submit is not taken for the next.")
    String step = "";

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.inHand(console);
        Runs.requireHostTurn(run, step);
        byte[] answer = console.in().readNBytes(LONGEST + 1);
        if (answer.length > LONGEST) {
            throw Reason.USAGE.halt(
                    "An answer has at most 512 KB. The work belongs in the files; submit only what the brief asks for.");
        }
        return Summary.ofEnded(
                new Runs(console.host(), console).submit(run, new String(answer, UTF_8).strip()), console);
    }
}
