package dev.setpoint.cli;

import dev.setpoint.agent.Cast;
import dev.setpoint.control.Reason;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who takes the turns. */
final class AgentOptions {
    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description =
                    "claude, codex, gemini, opencode, api, acp:CMD, host or replay:FILE. Default: the first on PATH.")
    @Nullable
    String agent;

    @Option(
            names = "--agent-cmd",
            paramLabel = "CMD",
            description = "Any program as the agent; it gets the brief on standard input.")
    @Nullable
    String agentCommand;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            description = "The agent's model; for api, PROVIDER/NAME. Default: its own.")
    @Nullable
    String model;

    @Option(
            names = "--role",
            paramLabel = "ROLE=AGENT",
            description =
                    "A model, AGENT:MODEL, acp:CMD or cmd:CMD for one role or tier, as in planner=opus. Repeatable.")
    Map<String, String> roles = new LinkedHashMap<>();

    private @Nullable Map<String, String> named(List<String> names) {
        Map<String, String> some = new TreeMap<>(roles);
        some.keySet().retainAll(names);
        return some.isEmpty() ? null : some;
    }

    Settings settings() {
        roles.keySet().stream()
                .filter(name -> !Cast.ROLES.contains(name) && !Cast.TIERS.contains(name))
                .forEach(name -> {
                    throw Reason.USAGE.halt("--role can't name \"" + name + "\". The roles are "
                            + String.join(", ", Cast.ROLES) + "; the tiers " + String.join(", ", Cast.TIERS) + ".");
                });
        if (agent != null && agentCommand != null && !agent.equals(Cast.HOST)) {
            throw Reason.USAGE.halt("Give either --agent or --agent-cmd, not both.");
        }
        if (agentCommand != null && agentCommand.isBlank()) {
            throw Reason.USAGE.halt("--agent-cmd is empty. Give the command that runs your agent.");
        }
        return Settings.none()
                .with(Setting.AGENT, agent)
                .with(Setting.AGENT_CMD, agentCommand)
                .with(Setting.MODEL, model)
                .with(Setting.ROLES, named(Cast.ROLES))
                .with(Setting.TIERS, named(Cast.TIERS));
    }
}
