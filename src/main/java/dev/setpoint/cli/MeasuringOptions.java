package dev.setpoint.cli;

import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of every command that runs checks. */
final class MeasuringOptions {
    @Option(names = "--check-timeout", paramLabel = "TIME", description = "For one check. Default: 30m.")
    @Nullable
    String checkTimeout;

    @Option(
            names = "--allow-test-changes",
            paramLabel = "GLOB",
            description = "Approve changes to these test files in advance. Repeatable.")
    List<String> allowTestChanges = new ArrayList<>();

    @Option(names = "--no-sandbox", description = "Run everything with all your permissions.")
    boolean noSandbox;

    Settings settings() {
        return Settings.none()
                .with(Setting.CHECK_TIMEOUT, checkTimeout)
                .with(Setting.ALLOW_TEST_CHANGES, allowTestChanges)
                .with(Setting.SANDBOX, noSandbox ? false : null);
    }
}
