package dev.setpoint.agent;

import dev.setpoint.control.Reason;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;

/** Any program that speaks the Agent Client Protocol on its standard input and output. */
record AcpCommand(CommandAgent program) implements Agent {
    static final String PREFIX = "acp:";

    static AcpCommand of(String choice, String model, Host host, Checkout checkout) throws IOException {
        String command = choice.replaceFirst("^acp:?", "").strip();
        if (command.isEmpty()) {
            throw Reason.NO_AGENT.halt("An ACP agent needs its command, as in --agent \"acp:goose acp\".");
        }
        return new AcpCommand(CommandAgent.of(command, "--agent acp:CMD", model, host, checkout));
    }

    @Override
    public String choice() {
        return PREFIX + program.command();
    }

    @Override
    public String name() {
        return "ACP agent";
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        return new AcpTurn(
                        "The ACP agent",
                        "Give it a key in a variable, or let it read its login with the `read` setting",
                        assignment,
                        assignment.brief(),
                        workspace.root(),
                        observer)
                .run(
                        program.line(workspace),
                        program.environment(assignment, workspace),
                        program.readable(),
                        assignment,
                        workspace);
    }
}
