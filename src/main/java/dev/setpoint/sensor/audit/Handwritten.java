package dev.setpoint.sensor.audit;

import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The files of a subject that people wrote. */
final class Handwritten {
    private static final Pattern GENERATED =
            Pattern.compile("(.*/)?(node_modules|dist|build|coverage|vendor|\\.[^/]+)/.*|.*\\.(min|bundle|d)\\.\\w+");

    private Handwritten() {}

    /** Their text by path, read in one go. */
    static Map<String, String> of(Subject subject, Predicate<String> wanted) throws IOException {
        Store store = subject.project().store();
        Map<String, Change.Entry> files =
                new TreeMap<>(store.files(subject.project().tree()));
        files.entrySet()
                .removeIf(file -> !file.getValue().regular()
                        || !Project.within(subject.folder(), file.getKey())
                        || GENERATED
                                .matcher(
                                        file.getKey().substring(subject.folder().length()))
                                .matches()
                        || !wanted.test(file.getKey()));
        store.load(List.copyOf(files.values()));
        Map<String, String> texts = new TreeMap<>();
        for (Map.Entry<String, Change.Entry> file : files.entrySet()) {
            texts.put(file.getKey(), store.text(file.getValue()));
        }
        return texts;
    }
}
