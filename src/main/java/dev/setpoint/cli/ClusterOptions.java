package dev.setpoint.cli;

import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where runs and workers meet. */
final class ClusterOptions {
    @Option(
            names = "--temporal",
            paramLabel = "HOST:PORT",
            description = "The Temporal server that hands steps to workers.")
    @Nullable
    String server;

    @Option(names = "--namespace", paramLabel = "NAME", description = "Temporal's namespace. Default: default.")
    @Nullable
    String namespace;

    @Option(
            names = "--store",
            paramLabel = "GIT_URL",
            description = "The git repository through which files reach workers and come back.")
    @Nullable
    String store;

    Settings settings() {
        return Settings.none()
                .with(Setting.TEMPORAL, server)
                .with(Setting.NAMESPACE, namespace)
                .with(Setting.STORE, store);
    }
}
