package dev.setpoint.cli;

/** The settings of every command that runs checks. */
final class MeasuringOptions {
    @Option(names = "--check-timeout", paramLabel = "TIME", description = "Default: 30m.")
    @Nullable String checkTimeout;

    @Option(names = "--allow-test-changes", paramLabel = "GLOB", description = "Approve changes to these test files in advance. Repeatable.")
    List<String> allowTestChanges = new ArrayList<>();

    @Option(names = "--no-sandbox", description = "Run everything with all your permissions.")
    boolean noSandbox;

    Settings settings() {
        return Settings.none().with(Setting.CHECK_TIMEOUT, checkTimeout).with(Setting.ALLOW_TEST_CHANGES, allowTestChanges).with(Setting.SANDBOX, noSandbox ? false : null);
    }
}
