package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the source file and line of tests that a report names only by class. */
final class JvmSources {
    private JvmSources() {}

    /** Two modules may have a class of one name, so the ids of all but the root's start with the folder {@code module}. */
    static TestReport locate(TestReport report, Project project, String module) throws IOException {
        Map<String, List<String>> byName =
                project.named("", Pattern.compile(".*\\.(java|kt|groovy|scala)").asMatchPredicate()).stream()
                        .collect(Collectors.groupingBy(
                                path -> path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'))));
        return new TestReport(
                report.cases().stream()
                        .map(test -> {
                            String file = source(test.id(), byName, module);
                            return new TestCase(
                                    module.isEmpty() ? test.id() : module + " › " + test.id(),
                                    test.status(),
                                    file,
                                    Sources.lineIn(test.trace(), file),
                                    test.message(),
                                    test.trace());
                        })
                        .toList(),
                report.faults().stream()
                        .map(fault -> {
                            String file = fault.file().isEmpty() ? source(fault.message(), byName, module) : "";
                            return file.isEmpty()
                                    ? fault
                                    : new TestReport.Fault(
                                            fault.message(), file, Sources.lineIn(fault.message(), file));
                        })
                        .toList(),
                report.complete());
    }

    /** The file of the class that {@code text} starts with. */
    private static String source(String text, Map<String, List<String>> byName, String module) {
        String type = text.split("[ $:]", 2)[0].replace('.', '/');
        List<String> candidates = byName.getOrDefault(type.substring(type.lastIndexOf('/') + 1), List.of());
        return candidates.stream()
                .filter(path -> ("/" + path).contains("/" + type + "."))
                .min(Comparator.comparing(path -> !path.startsWith(Project.join(module, "src") + "/")))
                .orElse(candidates.size() == 1 ? candidates.getFirst() : "");
    }
}
