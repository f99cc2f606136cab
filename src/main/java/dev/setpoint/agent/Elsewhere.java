package dev.setpoint.agent;

import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.workspace.Workspace;

/**
 * A part in a run's cast that some worker's own agent plays. The run can ask for a client, and for nothing more.
 *
 * @param choice the client; empty for any agent
 */
public record Elsewhere(String choice) implements Agent {
    /** From a setting such as {@code codex:gpt-5}. A model or a command is a worker's to choose. */
    public static Elsewhere named(String setting) {
        String client = setting.replaceFirst("(?s):.*", "");
        return new Elsewhere(Agents.CLIENTS.contains(client) || client.equals(ApiAgent.NAME) ? client : "");
    }

    @Override
    public String name() {
        return choice.isEmpty() ? "each worker's own" : choice + " on a worker";
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) {
        throw new IllegalStateException("this turn is a worker's");
    }
}
