package dev.setpoint.cli;

import dev.setpoint.control.Words;
import dev.setpoint.service.Runs;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        description =
                "Delete this repository's idle workspaces, kept readings and refs in a store. Runs and branches stay.")
final class CleanCommand implements Subcommand {
    @Override
    public int run(Console console) throws IOException {
        int deleted = new Runs(console.host(), console).clean();
        console.say("Deleted " + Words.count(deleted, "workspace")
                + ". Every run's journal, attempts and branch are kept.");
        int refs = new Runs(console.host(), console).cleanStores();
        if (refs > 0) {
            console.say("Deleted " + Words.count(refs, "ref") + " in the workers' store.");
        }
        console.emit("cleaned", Map.of("workspaces", deleted, "refs", refs));
        return 0;
    }
}
