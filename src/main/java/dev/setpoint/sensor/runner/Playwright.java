package dev.setpoint.sensor.runner;

import java.util.List;

/** Playwright's test runner. */
final class Playwright extends NodeRunner {

    Playwright() {
        super("playwright test", "test|--(quiet|forbid-only|fail-on-flaky-tests|(reporter|workers|retries)=.*)");
    }

    @Override
    public String name() {
        return "Playwright";
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(Configuration.file("playwright*.config.*"));
    }
}
