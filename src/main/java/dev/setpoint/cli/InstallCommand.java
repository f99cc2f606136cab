package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.install.Client;
import dev.setpoint.install.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Add Setpoint's skills, MCP server and hooks to an agent.")
final class InstallCommand implements Subcommand {
    @Parameters(paramLabel = "AGENT", description = "claude, codex, gemini or opencode.")
    String agent = "";

    @Option(names = "--project", description = "For this repository. Default: for you, in every repository.")
    boolean project;

    @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
    boolean dryRun;

    @Option(names = "--remove", description = "Take out what was installed, and nothing else.")
    boolean remove;

    @Override
    public int run(Console console) throws IOException {
        Client client = Client.named(agent);
        String root = System.getProperty("setpoint.root");
        String launcher = System.getProperty("setpoint.launcher");
        if (root == null || launcher == null) {
            throw Reason.USAGE.halt(
                    "An agent starts Setpoint through its launcher, so install with that: setpoint install " + agent
                            + ".");
        }
        Installation installation =
                Installation.plan(client, console.host(), Path.of(root), Path.of(launcher), project, remove);
        if (!dryRun) {
            installation.apply();
        }
        boolean changed = false;
        for (Installation.Change change : installation.changes()) {
            boolean kept = change.action() == Installation.Action.KEEP;
            changed |= !kept;
            String action = Words.label(change.action());
            console.say(console.style()
                    .row(
                            action,
                            change.file()
                                    + (kept
                                            ? " is yours, or was edited"
                                                    + (remove ? "" : "; move it away to get Setpoint's")
                                            : " (" + String.join(", ", change.parts()) + ")")));
            console.emit("file", Map.of("path", change.file().toString(), "action", action, "parts", change.parts()));
        }
        console.say(
                !changed
                        ? "Nothing to change."
                        : dryRun
                                ? "Nothing was written: this is a dry run."
                                : remove
                                        ? "Removed. Runs and their branches stay."
                                        : "Installed. " + client.afterwards());
        console.emit("install", Map.of("agent", agent, "changed", changed, "written", changed && !dryRun));
        return 0;
    }
}
