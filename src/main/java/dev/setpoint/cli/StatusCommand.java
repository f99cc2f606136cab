package dev.setpoint.cli;

import dev.setpoint.control.Words;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.service.Archive;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Checkout;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show where a run stands, and what to type next.")
final class StatusCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Option(names = "--all", description = "List this repository's runs, the latest first.")
    boolean all;

    @Override
    public int run(Console console) throws IOException {
        if (!all) {
            KeptStatus.show(name.find(console), console);
            return 0;
        }
        Archive archive = new Archive(console.host());
        for (RunFolder folder : archive.of(Checkout.find(console.host()))) {
            RunState run = archive.read(folder);
            console.say(Columns.pad(folder.id(), 35)
                    + Columns.pad(console.style().words(Summary.state(run)), 15)
                    + Words.line(Style.safe(run.request().goal()), 50));
            console.emit(
                    "run",
                    Map.of(
                            "run",
                            folder.id(),
                            "state",
                            Summary.state(run),
                            "goal",
                            run.request().goal()));
        }
        return 0;
    }
}
