package dev.setpoint.sensor.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.report.TestReport.Fault;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code cargo nextest run}, through the JUnit file of a profile that {@link Cargo}'s shim adds. */
final class Nextest implements Runner {

    static boolean made(Recording run) {
        return run.has("nextest.toml");
    }

    @Override
    public String name() {
        return "nextest";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        return call.project().hasAny("Cargo.toml");
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        return Recording.readAll(call, "cargo", run -> made(run) ? read(run) : Optional.empty());
    }

    private static Optional<TestReport> read(Recording run) throws IOException {
        if (!(Reports.read(run.file("junit.xml")) instanceof Report.Tests junit)) {
            List<Fault> errors = RustSources.compileErrors(run, run.text("output"));
            return errors.isEmpty() ? Optional.empty() : Optional.of(new TestReport(List.of(), errors, true));
        }
        Map<String, String> crates = crates(run);
        List<TestCase> cases = new ArrayList<>();
        for (TestCase test : junit.tests().cases()) {
            String[] id = test.id().split(" › ", 2);
            cases.add(RustSources.test(
                    run.sources(), crates.getOrDefault(id[0], id[0]), id[id.length - 1], test.status(), test.trace()));
        }
        return Optional.of(
                new TestReport(cases, junit.tests().faults(), junit.tests().complete()));
    }

    /** The root file of each crate, by nextest's name for its binary. */
    private static Map<String, String> crates(Recording run) throws IOException {
        Map<String, String> crates = new HashMap<>();
        for (JsonNode member : Json.lenient(run.text("metadata")).path("packages")) {
            for (JsonNode target : member.path("targets")) {
                String kind = target.at("/kind/0").asText();
                String name = target.path("name").asText();
                String suffix = switch (kind) {
                    case "test" -> "::" + name;
                    case "bin", "bench", "example", "custom-build" -> "::" + kind + "/" + name;
                    default -> "";
                };
                crates.put(
                        member.path("name").asText() + suffix,
                        run.resolve(target.path("src_path").asText()));
            }
        }
        return crates;
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(Configuration.file("**/.config/nextest.toml"));
    }
}
