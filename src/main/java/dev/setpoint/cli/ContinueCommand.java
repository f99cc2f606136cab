package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.service.Archive;
import dev.setpoint.service.Runs;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that give a run a reply and continue it. */
abstract class ContinueCommand implements Subcommand {
    @Mixin
    RunOptions options = new RunOptions();

    final int reply(RunState run, Verb verb, String text, Console console) throws IOException {
        return Summary.ofEnded(new Runs(console.host(), console).resume(run, verb, text, options.settings()), console);
    }

    @Command(description = "Go on from where a run stopped. Nothing finished is repeated.")
    static final class Resume extends ContinueCommand {
        @Mixin
        RunName name = new RunName();

        @Mixin
        Detachment detachment = new Detachment();

        @Override
        public int run(Console console) throws IOException {
            return reply(name.find(console), Verb.RESUME, "", console);
        }
    }

    @Command(description = "Answer the agent's question, or guide a stopped run, and go on.")
    static final class Answer extends ContinueCommand {
        @Parameters(paramLabel = "TEXT", description = "What the agent should know, in quotes.")
        String text = "";

        @Option(names = "--run", paramLabel = "RUN", description = "Default: this repository's latest.")
        @Nullable
        String name;

        @Override
        public int run(Console console) throws IOException {
            if (text.isBlank()) {
                throw Reason.USAGE.halt("The answer is empty. Give it in quotes: setpoint answer \"round half up\".");
            }
            return reply(new Archive(console.host()).find(name), Verb.ANSWER, text, console);
        }
    }

    @Command(description = "Approve the changed expectations that a run is waiting on, and go on.")
    static final class Approve extends ContinueCommand {
        @Mixin
        RunName name = new RunName();

        @Override
        public int run(Console console) throws IOException {
            return reply(name.find(console), Verb.APPROVE, "", console);
        }
    }

    @Command(description = "Refuse the changed expectations; the agent must make the original tests pass.")
    static final class Reject extends ContinueCommand {
        @Mixin
        RunName name = new RunName();

        @Option(names = "--why", paramLabel = "TEXT", description = "What to tell the agent.")
        String why = "";

        @Override
        public int run(Console console) throws IOException {
            return reply(name.find(console), Verb.REJECT, why, console);
        }
    }
}
