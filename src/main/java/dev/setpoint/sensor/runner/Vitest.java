package dev.setpoint.sensor.runner;

import java.util.List;

/** Vitest. */
final class Vitest extends NodeRunner {

    Vitest() {
        super("vitest run", "run|--(run|silent|coverage|globals|passWithNoTests|reporter=.*)");
    }

    @Override
    public String name() {
        return "Vitest";
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(
                Configuration.file("vitest{.,-}{config,setup,workspace,projects}.*"),
                Configuration.file("vitest.*.config.*"),
                // The rest of this file builds the product, and may be the very thing to mend.
                Configuration.blocks("vite.config.*", "(?<![\\w$.])[\"']?test[\"']?\\s*:"));
    }
}
