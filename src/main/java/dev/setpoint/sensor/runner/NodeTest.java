package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** node:test, through a reporter of Setpoint's own: the built-in ones name no files, and pass a file that exits early. */
final class NodeTest implements Runner {

    @Override
    public String name() {
        return "node:test";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (call.script().of("node|tsx|ts-node|--test").isEmpty()
                && (call.script().of("make").isEmpty()
                        || call.project()
                                .named("", Pattern.compile(".*\\.[cm]?[jt]s").asMatchPredicate())
                                .isEmpty())) {
            return false;
        }
        String options = "--test-reporter="
                + call.install("node-reporter.mjs", call.folder("node")).toUri()
                + " --test-reporter-destination=stdout";
        NodeRunner.preload(call);
        call.append("NODE_OPTIONS", " ", options);
        // The stand-in for node fits these to each process.
        call.environment().put("SETPOINT_NODE_TEST", options);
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
