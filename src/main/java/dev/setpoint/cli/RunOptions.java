package dev.setpoint.cli;

import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The settings that can be given whenever a run starts or goes on. */
final class RunOptions {
    @Mixin
    AgentOptions agents = new AgentOptions();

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

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--share-uncommitted", description = "Let your uncommitted work go to the store and the workers.")
    boolean shareUncommitted;

    Settings settings() {
        return measuring
                .settings()
                .under(pullRequest.settings())
                .under(agents.settings())
                .under(cluster.settings())
                .with(Setting.SHARE_UNCOMMITTED, shareUncommitted ? true : null)
                .with(Setting.SECOND_MODEL, secondModel)
                .with(Setting.SWITCH_OFF, switchOff)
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
