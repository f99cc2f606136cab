package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** node:test, through a reporter of Setpoint's own: the built-in ones name no files, and pass a file that exits early. */
final class NodeTest implements Runner {

    @Override
    public String name() {
        return "node:test";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        List<Script.Call> calls = call.script().of("node|tsx|ts-node|--test");
        if (calls.isEmpty()) {
            return false;
        }
        Path reporter = call.install("node-reporter.mjs", call.folder("node"));
        call.append("NODE_OPTIONS", " ", "--test-reporter=" + reporter.toUri() + " --test-reporter-destination=stdout");
        // A lone reporter needs no destination, but beside ours it does.
        if (calls.stream()
                        .anyMatch(node -> node.names("--test-reporter(=.*)?")
                                || node.words().stream().anyMatch(word -> word.startsWith("--test-reporter=")))
                && calls.stream()
                        .flatMap(node -> node.words().stream())
                        .noneMatch(word -> word.startsWith("--test-reporter-destination"))) {
            call.append("NODE_OPTIONS", " ", "--test-reporter-destination=stdout");
        }
        return true;
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        return EventLines.readAll(call.folder("node"));
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(Configuration.file("node.config.json"));
    }
}
