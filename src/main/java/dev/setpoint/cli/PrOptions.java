package dev.setpoint.cli;

import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Asks a run for a pull request. Saying how it is to be opened asks for one too. */
final class PrOptions {
    @Option(names = "--pr", negatable = true, description = "Open a pull request once the run converges.")
    @Nullable
    Boolean wanted;

    @Option(names = "--pr-base", paramLabel = "BRANCH", description = "What it merges into.")
    @Nullable
    String base;

    @Option(names = "--pr-remote", paramLabel = "NAME", description = "Where it is pushed.")
    @Nullable
    String remote;

    @Option(names = "--pr-draft", description = "Open it as a draft.")
    boolean draft;

    Settings settings() {
        Settings how = of(base, remote, draft);
        return how.with(Setting.PR, how.values().isEmpty() ? null : true).with(Setting.PR, wanted);
    }

    static Settings of(@Nullable String base, @Nullable String remote, boolean draft) {
        return Settings.none()
                .with(Setting.PR_BASE, base)
                .with(Setting.PR_REMOTE, remote)
                .with(Setting.PR_DRAFT, draft ? true : null);
    }
}
