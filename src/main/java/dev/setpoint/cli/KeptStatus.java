package dev.setpoint.cli;

import dev.setpoint.service.Archive;
import java.util.ArrayList;
import dev.setpoint.service.Build;
import dev.setpoint.agent.Cast;
import dev.setpoint.journal.Disk;
import java.nio.file.Files;
import java.io.IOException;
import dev.setpoint.language.Language;
import java.util.List;
import java.nio.file.Path;
import dev.setpoint.service.PullRequests;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.workflow.RunState;
import dev.setpoint.settings.Setting;
import static java.nio.charset.StandardCharsets.UTF_8;
/**
 * What {@code status} last printed for a run that has ended. While nothing that it was made from has changed, it is printed
 * again without reading the journal, or loading a parser for arguments or JSON.
 */
final class KeptStatus {
    private static final char END_OF_SOURCES = '\0';

    private KeptStatus() {}

    /** Answers {@code status} or {@code status RUN} if it can. */
    static boolean shown(List<String> arguments, Console console) throws IOException {
        if (arguments.size() > 2 || (arguments.size() == 2 && arguments.get(1).startsWith("-")) || console.delegated()) {
            return false;
        }
        RunFolder run = new Archive(console.host()).locate(arguments.size() == 2 ? arguments.get(1) : null);
        String kept = Disk.text(file(run, console));
        int end = kept.indexOf(END_OF_SOURCES);
        if (end < 0) {
            return false;
        }
        List<Path> sources = new ArrayList<>();
        for (String line : kept.substring(0, end).split("\n", -1)) {
            if (line.indexOf('\t') >= 0) {
                sources.add(Path.of(line.substring(line.indexOf('\t') + 1)));
            }
        }
        boolean fresh = kept.startsWith(stamps(sources, console) + END_OF_SOURCES);
        if (fresh) {
            console.print(kept.substring(end + 1));
        }
        return fresh;
    }

    /** Shows a run's status, and keeps it. */
    static void show(RunFolder folder, Console console) throws IOException {
        // Stamped before they are read, so that a change meanwhile is not missed.
        String journal = Disk.stamp(folder.journal());
        RunState run = new Archive(console.host()).read(folder);
        List<Path> sources = List.of(folder.journal(), new PullRequests(console.host(), console).pushes(run));
        String stamps = stamps(sources, console);
        String text = console.transcript(() -> Summary.show(run, "status", console));
        // What a host is told also depends on the files in its checkout.
        if (run.ended().isPresent()
                && journal.equals(Disk.stamp(folder.journal()))
                && !console.delegated()
                && !run.settings().text(Setting.AGENT).equals(Cast.HOST)
                && Files.isWritable(folder.path())) {
            Disk.replace(file(folder, console), (stamps + END_OF_SOURCES + text).getBytes(UTF_8));
        }
    }

    private static String stamps(List<Path> sources, Console console) {
        StringBuilder stamps = new StringBuilder(Build.current().id() + " " + console.style().language() + " " + console.style().colour() + " " + console.style().flows() + " " + console.style().width());
        for (Path source : sources) {
            stamps.append('\n').append(Disk.stamp(source)).append('\t').append(source);
        }
        return stamps.toString();
    }

    private static Path file(RunFolder run, Console console) {
        return run.path().resolve(console.json() ? "status-json.kept" : "status.kept");
    }
}
