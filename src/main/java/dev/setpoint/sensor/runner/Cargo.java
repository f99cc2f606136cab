package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code cargo test}, through a shim that saves its text: stable Rust has no other report. */
final class Cargo implements Runner {
    private static final String HARMLESS =
            "-q|--(workspace|all|all-features|locked|offline|frozen|release|quiet|no-fail-fast)";

    @Override
    public String name() {
        return "cargo test";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (!call.project().hasAny("Cargo.toml")) {
            return false;
        }
        // Cargo goes by modification times, and a checkout renews those of the files that it changes.
        call.environment()
                .put(
                        "SETPOINT_CARGO_BUILDS",
                        call.workspace().cache().resolve("cargo").toString());
        call.environment().remove("CARGO_TARGET_DIR");
        return call.shim("cargo", "cargo.sh", call.folder("cargo"));
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        return Recording.readAll(
                call, "cargo", run -> Nextest.made(run) ? Optional.empty() : new CargoOutput(run).read());
    }

    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        return project.has(Project.join(folder, "Cargo.toml")) && project.onPath("cargo")
                ? Optional.of(isWorkspace(project, folder) ? "cargo test --workspace" : "cargo test")
                : Optional.empty();
    }

    @Override
    public boolean covers(Script check, Project project, String folder) throws IOException {
        boolean workspace = isWorkspace(project, folder);
        return check.calls().stream()
                .anyMatch(call -> call.runsAll(folder, "cargo", "test|" + HARMLESS)
                        && call.names("test")
                        && (!workspace || call.names("--workspace|--all")));
    }

    private static boolean isWorkspace(Project project, String folder) throws IOException {
        return project.text(Project.join(folder, "Cargo.toml")).contains("[workspace");
    }

    @Override
    public List<Configuration> configuration() {
        List<Configuration> parts = new ArrayList<>(List.of(
                // The rest of this file names registries and linkers.
                Configuration.sections("**/.cargo/{config,config.toml}", "alias|env"),
                Configuration.part(
                        "**/.cargo/{config,config.toml}",
                        "(?m)^.*\\b(?:runner|rustc|rustdoc|rustc(?:-workspace)?-wrapper|rust(?:doc)?flags)\\s*=\\s*(?:\\[[^]]*]|.*).*\\R?"),
                Configuration.sections("Cargo.toml", "profile\\.test[^]]*"),
                Configuration.sections("Cargo.toml", "\\[test]")));
        for (String key : List.of("autotests", "test", "doctest", "harness")) {
            parts.add(Configuration.part("Cargo.toml", "(?m)^[ \\t]*" + key + "\\s*=\\s*false.*\\R?"));
        }
        return parts;
    }
}
