package dev.setpoint.agent;

import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.control.Reason;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses the agent. */
public final class Agents {
    /** In order of preference. */
    public static final List<String> CLIENTS = List.of("claude", "codex", "gemini", "opencode");

    /** A role's or tier's setting that names an agent, as against only a model of the run's own. */
    public static final Pattern NAMES_ONE = Pattern.compile("(?s)(claude|codex|gemini|opencode|acp|api|cmd)(?::(.*))?");

    private Agents() {}

    /** The agent that {@code command} runs, or that is called {@code name}, or else the first that is on PATH. */
    public static Agent choose(String name, String command, String model, Host host, Checkout checkout)
            throws IOException {
        if (!command.isEmpty()) {
            return CommandAgent.of(command, "--agent-cmd", model, host, checkout);
        }
        if (name.equals("acp") || name.startsWith(AcpCommand.PREFIX)) {
            return AcpCommand.of(name, model, host, checkout);
        }
        if (builtIn(name, command, model, host)) {
            return ApiAgent.of(model, host);
        }
        if (name.startsWith("replay:")) {
            return Replay.of(host.typed(name.substring("replay:".length())));
        }
        if (!name.isEmpty() && !CLIENTS.contains(name)) {
            throw Reason.NO_AGENT.halt(
                    "There is no agent called \"" + name
                            + "\". Use claude, codex, gemini, opencode, api, acp:CMD, host or replay:FILE, or run any other program with --agent-cmd.");
        }
        for (String client : name.isEmpty() ? CLIENTS : List.of(name)) {
            Optional<Path> program = host.which(client);
            if (program.isPresent()) {
                return switch (client) {
                    case "claude" -> new ClaudeCode(program.get(), model);
                    case "codex" -> new Codex(program.get(), model);
                    case "gemini" -> new Gemini(program.get(), model);
                    default -> new Opencode(program.get(), model);
                };
            }
        }
        throw Reason.NO_AGENT.halt(
                (name.isEmpty()
                                ? "No coding agent was found: none of claude, codex, gemini and opencode is"
                                : "The agent " + name + " is not")
                        + " on PATH. Install Claude Code (`npm install -g @anthropic-ai/claude-code`), Codex (`npm install -g @openai/codex`), Gemini CLI (`npm install -g @google/gemini-cli`) or opencode (`npm install -g opencode-ai`), or run any other program with --agent-cmd. With an API key or a local model, --model PROVIDER/NAME needs none of them.");
    }

    /** Whether that is the built-in agent: by name, by a model that names its provider, or by a key where no client is installed. */
    public static boolean builtIn(String name, String command, String model, Host host) {
        return command.isEmpty()
                && (name.isEmpty()
                        ? ApiAgent.namesProvider(model)
                                || (ApiAgent.keyFound(host).isPresent()
                                        && CLIENTS.stream()
                                                .allMatch(client ->
                                                        host.which(client).isEmpty()))
                        : name.equals(ApiAgent.NAME));
    }
}
