package dev.setpoint.sensor.runner;

import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The project's files, for finding the tests that a runner reports without saying where they are. */
final class Sources {
    private final Project project;
    private final Path files;
    private final String root;
    private final Map<String, String> texts = new HashMap<>();

    Sources(Invocation call) {
        this.project = call.project();
        this.files = call.workspace().files();
        this.root = call.workspace().root() + "/";
    }

    Project project() {
        return project;
    }

    String relative(String path) {
        return (path + "/").startsWith(root) ? path.substring(Math.min(root.length(), path.length())) : path;
    }

    /** Empty if the tree has no such file. The workspace is read, because that is far quicker than asking git. */
    String text(String path) throws IOException {
        String text = texts.get(path);
        if (text == null) {
            text = project.has(path) ? Disk.text(files.resolve(path)) : "";
            texts.put(path, text);
        }
        return text;
    }

    /** The first line of {@code file} that {@code trace} names, however it writes the folder; 0 if there is none. */
    static int lineIn(String trace, String file) {
        if (trace.isEmpty() || file.isEmpty()) {
            return 0;
        }
        String name = file.substring(file.lastIndexOf('/') + 1);
        Matcher place = Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + ":(\\d{1,8})")
                .matcher(trace);
        return place.find() ? Integer.parseInt(place.group(1)) : 0;
    }

    /** The errors that {@code format} finds as file, line and message, each once however often it is printed. */
    static List<Fault> compileErrors(Pattern format, String output) {
        Map<String, Fault> errors = new LinkedHashMap<>();
        for (Matcher error = format.matcher(output); error.find(); ) {
            errors.putIfAbsent(
                    error.group(1) + ":" + error.group(2),
                    new Fault(Words.head(error.group(3), 3000), error.group(1), Integer.parseInt(error.group(2))));
        }
        return List.copyOf(errors.values());
    }

    /** Puts a test in {@code file}. A failure is at the line that its trace names, or else at its {@code declaration}. */
    TestCase place(TestCase test, String file, String declaration) throws IOException {
        int line = lineIn(test.trace(), file);
        if (line == 0 && test.status() == Status.FAILED) {
            int at = text(file).indexOf(declaration);
            line = at < 0 ? 0 : (int) text(file).substring(0, at + 1).lines().count();
        }
        return test.at(file, line);
    }
}
