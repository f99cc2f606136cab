package dev.setpoint.cli;

import dev.setpoint.service.Runs;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Stop a run, keeping its progress, as Ctrl-C does.")
final class CancelCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Override
    public int run(Console console) throws IOException {
        Summary.show(new Runs(console.host(), console).cancel(name.inHand(console)), "status", console);
        return 0;
    }
}
