package dev.setpoint.cli;

import dev.setpoint.mcp.Server;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = "Serve the Model Context Protocol on standard input and output.")
final class McpCommand implements Subcommand {
    @Override
    public int run(Console console) throws IOException {
        Server.serve(
                console.host(),
                (arguments, call) -> Main.execute(arguments, new Console(console, call)),
                console.in(),
                new FileOutputStream(FileDescriptor.out),
                console::interrupted);
        return 0;
    }
}
