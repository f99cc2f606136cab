package dev.setpoint.cli;

import dev.setpoint.agent.Cast;
import dev.setpoint.control.Reason;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The settings that can be given whenever a run starts or goes on. */
final class RunOptions {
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

    @Option(
            names = "--second-model",
            paramLabel = "AGENT",
            description = "Let this agent cross-check the reviews, and so see the code; or none.")
    @Nullable
    String secondModel;

    @Option(
            names = "--switch-off",
            paramLabel = "PIECE",
            split = ",",
            description = "Do without a review, qa, validation, the interview or reset. Repeatable.")
    List<String> switchOff = new ArrayList<>();

    @Option(names = "--jobs", paramLabel = "N", description = "How many units may run side by side. Default: 4.")
    @Nullable
    String jobs;

    @Option(names = "--max-attempts", paramLabel = "N", description = "At one unit. Default: 10.")
    @Nullable
    String maxAttempts;

    @Option(names = "--max-turns", paramLabel = "N", description = "Of all roles together. Default: 100.")
    @Nullable
    String maxTurns;

    @Option(names = "--max-time", paramLabel = "TIME", description = "Of work, not of waiting. Default: 4h.")
    @Nullable
    String maxTime;

    @Option(names = "--max-cost", paramLabel = "DOLLARS", description = "Default: 50.")
    @Nullable
    String maxCost;

    @Option(
            names = "--max-tokens",
            paramLabel = "N",
            description = "Default: 50 million where the price is unknown, else none.")
    @Nullable
    String maxTokens;

    @Option(names = "--turn-timeout", paramLabel = "TIME", description = "For one turn. Default: 30m.")
    @Nullable
    String turnTimeout;

    @Option(
            names = "--supervised",
            description =
                    "Wait for you in an interview, after the specification and the plan, and after every red signal.")
    boolean supervised;

    @Option(names = "--wait-on-red", description = "Wait for you after every red signal.")
    boolean waitOnRed;

    @Mixin
    PrOptions pullRequest = new PrOptions();

    @Mixin
    MeasuringOptions measuring = new MeasuringOptions();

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
        return measuring
                .settings()
                .under(pullRequest.settings())
                .with(Setting.AGENT, agent)
                .with(Setting.AGENT_CMD, agentCommand)
                .with(Setting.MODEL, model)
                .with(Setting.SECOND_MODEL, secondModel)
                .with(Setting.SWITCH_OFF, switchOff)
                .with(Setting.ROLES, named(Cast.ROLES))
                .with(Setting.TIERS, named(Cast.TIERS))
                .with(Setting.JOBS, jobs)
                .with(Setting.WAIT_ON_RED, waitOnRed ? true : null)
                .with(Setting.MAX_ATTEMPTS, maxAttempts)
                .with(Setting.MAX_TURNS, maxTurns)
                .with(Setting.MAX_TIME, maxTime)
                .with(Setting.MAX_COST, maxCost)
                .with(Setting.MAX_TOKENS, maxTokens)
                .with(Setting.TURN_TIMEOUT, turnTimeout)
                .with(Setting.SUPERVISED, supervised ? true : null);
    }
}
