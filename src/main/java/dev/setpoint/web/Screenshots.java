package dev.setpoint.web;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The pictures that a run's evaluators and audits took. */
final class Screenshots {
    private static final int MOST = 48;

    private Screenshots() {}

    /** The latest first, each by its path in the run's folder. */
    static List<String> of(RunFolder run) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String kind : List.of("browser", "audits")) {
            for (Path visit : Disk.list(run.path().resolve(kind))) {
                files.addAll(Disk.list(visit));
            }
        }
        return files.stream()
                .filter(file ->
                        file.toString().endsWith(".png") && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                .limit(MOST)
                .map(file -> run.path().relativize(file).toString())
                .toList();
    }

    /** Only a picture that is listed can be read. */
    static byte[] read(RunFolder run, String name) throws IOException {
        if (!of(run).contains(name)) {
            throw Reason.USAGE.halt("This run has no such screenshot.");
        }
        return Files.readAllBytes(run.path().resolve(name));
    }
}
