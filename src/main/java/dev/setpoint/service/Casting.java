package dev.setpoint.service;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Agents;
import dev.setpoint.agent.Cast;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the agents that the settings name. */
public record Casting(Host host, Checkout checkout) {
    /** Variables by which a client marks the programs that it starts. */
    private static final Map<String, String> MARKS = Map.of(
            "CLAUDECODE",
            "claude",
            "CODEX_THREAD_ID",
            "codex",
            "CODEX_SANDBOX",
            "codex",
            "GEMINI_CLI",
            "gemini",
            "OPENCODE",
            "opencode");

    Cast of(Settings settings) throws IOException {
        Map<String, Agent> others = new TreeMap<>();
        if (!settings.text(Setting.AGENT).equals(Cast.HOST)) {
            return new Cast(
                    Agents.choose(
                            settings.text(Setting.AGENT),
                            settings.text(Setting.AGENT_CMD),
                            settings.text(Setting.MODEL),
                            host,
                            checkout),
                    others);
        }
        reviewer(settings).ifPresent(agent -> others.put(Cast.REVIEWER, agent));
        return new Cast(null, others);
    }

    /** The client that started this process; empty if none did, or it left no mark. */
    public static String enclosing(Host host) {
        return host.variable("SETPOINT_HOST")
                .or(() -> new TreeMap<>(MARKS)
                        .entrySet().stream()
                                .filter(mark -> host.variable(mark.getKey()).isPresent())
                                .map(Map.Entry::getValue)
                                .findFirst())
                .orElse("");
    }

    /** A process of its own for the host's reviews. Where the host is known, only its own vendor sees the code. */
    private Optional<Agent> reviewer(Settings settings) throws IOException {
        String command = settings.text(Setting.AGENT_CMD);
        String enclosing = enclosing(host);
        Optional<String> client = Agents.CLIENTS.stream()
                .filter(name -> (enclosing.isEmpty() || enclosing.equals(name))
                        && host.which(name).isPresent())
                .findFirst();
        return command.isEmpty() && client.isEmpty()
                ? Optional.empty()
                : Optional.of(Agents.choose(client.orElse(""), command, settings.text(Setting.MODEL), host, checkout));
    }
}
