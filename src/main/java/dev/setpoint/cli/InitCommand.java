package dev.setpoint.cli;

import dev.setpoint.service.Starter;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Write a setpoint.toml that shows what was detected, and what else can be set.")
final class InitCommand implements Subcommand {
    @Override
    public int run(Console console) throws IOException {
        Starter starter = Starter.write(console.host());
        console.say("Wrote " + Style.safe(starter.file()) + ". It changes nothing until you uncomment a line.");
        starter.detected()
                .forEach((key, commands) -> console.say(
                        console.style().row(key, commands.isEmpty() ? "none found" : String.join("\n", commands))));
        console.emit("initialised", starter);
        return 0;
    }
}
