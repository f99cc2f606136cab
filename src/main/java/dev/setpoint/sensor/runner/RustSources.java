package dev.setpoint.sensor.runner;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport.Fault;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds Rust's tests and compile errors in the project's files. */
final class RustSources {
    private static final Pattern COMPILE_ERROR =
            Pattern.compile("(?m)^error(?:\\[\\w+])?: (.*)\\R *--> (.+?):(\\d{1,8}):\\d+((?:\\R.+)*+)");
    private static final Pattern PANIC = Pattern.compile("panicked at .*:\\R((?:(?!note: |stack backtrace:).+\\R?)++)");

    private RustSources() {}

    /** The result of the test {@code name} in the crate whose root is the file {@code crate}. */
    static TestCase test(Sources sources, String crate, String name, Status status, String output) throws IOException {
        String file = crate;
        String folder = Project.folderOf(crate);
        String[] path = name.split("::", -1);
        for (int i = 0; i < path.length - 1; i++) {
            folder = Project.join(folder, path[i]);
            for (String module : List.of(folder + ".rs", folder + "/mod.rs")) {
                file = sources.project().has(module) ? module : file;
            }
        }
        return sources.place(result(crate + " › " + name, status, output), file, "fn " + path[path.length - 1] + "(");
    }

    static TestCase result(String id, Status status, String output) {
        Matcher panic = PANIC.matcher(output);
        String trace = output.replaceAll("(?m)^(stack backtrace:(\\R +.*)*+|note: .*RUST_BACKTRACE.*)\\R?", "")
                .strip();
        String message =
                panic.find() ? panic.group(1).strip().replaceAll("\\s*\\R\\s*", "; ") : trace.split("\\R", 2)[0];
        return new TestCase(id, status, "", 0, Words.head(message, 1000), Words.tail(trace, 3000));
    }

    /** A crate is compiled with and without its tests, so an error may be printed twice. */
    static List<Fault> compileErrors(Recording run, String output) throws IOException {
        Map<String, Fault> errors = new LinkedHashMap<>();
        for (Matcher error = COMPILE_ERROR.matcher(output); error.find(); ) {
            errors.putIfAbsent(
                    error.group(2) + error.group(3),
                    new Fault(
                            Words.head(error.group(1) + error.group(4), 3000),
                            run.resolve(error.group(2)),
                            Integer.parseInt(error.group(3))));
        }
        return List.copyOf(errors.values());
    }
}
