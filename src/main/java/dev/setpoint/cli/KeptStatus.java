package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.agent.Cast;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.service.Archive;
import dev.setpoint.service.Build;
import dev.setpoint.service.PullRequests;
import dev.setpoint.settings.Setting;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What {@code status} last printed for a run that has ended. While nothing that it was made from has changed, it is printed
 * again without reading the journal, or loading a parser for arguments or JSON.
 */
final class KeptStatus {
    private static final long LONG_JOURNAL = 1_000_000;
    private static final char END_OF_SOURCES = '\0';

    private KeptStatus() {}

    /** Answers {@code status} and {@code status RUN}, which need no parser. */
    static boolean shown(List<String> arguments, Console console) throws IOException {
        if (arguments.size() > 2
                || (arguments.size() == 2 && arguments.get(1).startsWith("-"))
                || console.delegated()) {
            return false;
        }
        Archive archive = new Archive(console.host());
        RunFolder run = archive.locate(arguments.size() == 2 ? arguments.get(1) : null);
        if (!repeated(run, console)) {
            show(archive.read(run), console);
        }
        return true;
    }

    private static boolean repeated(RunFolder run, Console console) throws IOException {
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

    /** Shows a run's status, and keeps it if it will stay as it is. */
    static void show(RunState run, Console console) throws IOException {
        if (lasts(run, console)) {
            console.print(keep(run, console));
        } else {
            Summary.show(run, "status", console);
        }
    }

    /** Spares the first {@code status} after a long run the reading of its journal. */
    static void prepare(RunState run, Console console) throws IOException {
        if (run.folder().journal().toFile().length() > LONG_JOURNAL && lasts(run, console)) {
            keep(run, console);
        }
    }

    /** What a host is told also depends on the files in its checkout. */
    private static boolean lasts(RunState run, Console console) {
        return run.ended().isPresent()
                && !console.delegated()
                && !run.settings().text(Setting.AGENT).equals(Cast.HOST);
    }

    private static String keep(RunState run, Console console) throws IOException {
        RunFolder folder = run.folder();
        String stamps =
                stamps(List.of(folder.journal(), new PullRequests(console.host(), console).pushes(run)), console);
        String text = console.transcript(() -> Summary.show(run, "status", console));
        // Another process may have taken the run up between the reading and the stamp.
        if (Journal.ending(folder).equals(run.ended()) && Files.isWritable(folder.path())) {
            Disk.replace(file(folder, console), (stamps + END_OF_SOURCES + text).getBytes(UTF_8));
        }
        return text;
    }

    private static String stamps(List<Path> sources, Console console) {
        StringBuilder stamps = new StringBuilder(Build.current().id() + " "
                + console.style().language() + " " + console.style().colour() + " "
                + console.style().flows() + " " + console.style().width());
        for (Path source : sources) {
            stamps.append('\n').append(Disk.stamp(source)).append('\t').append(source);
        }
        return stamps.toString();
    }

    private static Path file(RunFolder run, Console console) {
        return run.path().resolve(console.json() ? "status-json.kept" : "status.kept");
    }
}
