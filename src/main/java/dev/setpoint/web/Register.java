package dev.setpoint.web;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.service.Archive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The runs of every repository. Of each journal only the first and last lines are read, and only when it has changed. */
final class Register {
    private final Archive archive;
    private final Map<RunFolder, Known> known = new HashMap<>();

    /** {@code place} tells apart two repositories of one name. */
    record Listed(String id, String goal, String repository, String place, long opened, String state) {}

    private record Known(String stamp, Listed run, Optional<Event.Ended> ending) {}

    Register(Archive archive) {
        this.archive = archive;
    }

    /** The latest first. */
    synchronized List<Listed> runs() throws IOException {
        List<Listed> runs = new ArrayList<>();
        for (RunFolder folder : archive.all()) {
            Known last = known.get(folder);
            String stamp = Disk.stamp(folder.journal());
            boolean same = last != null && last.stamp.equals(stamp);
            boolean held = !(same && requireNonNull(last).ending.isPresent()) && folder.running();
            Known now = same ? last : read(folder, stamp);
            if (now != null) {
                known.put(folder, now);
                Listed run = now.run;
                runs.add(new Listed(
                        run.id, run.goal, run.repository, run.place, run.opened, RunFolder.state(now.ending, held)));
            }
        }
        runs.sort(Comparator.comparingLong(Listed::opened).reversed());
        return runs;
    }

    /** Null for a journal that has no first line yet. */
    private static @Nullable Known read(RunFolder folder, String stamp) throws IOException {
        Event.Opened opened = Journal.opening(folder).orElse(null);
        if (opened == null) {
            return null;
        }
        String place = opened.request().path("checkout").asText();
        String goal = Words.line(opened.request().path("goal").asText(), 160);
        return new Known(
                stamp,
                new Listed(folder.id(), goal, place.replaceFirst(".*/", ""), place, opened.at(), ""),
                Journal.ending(folder));
    }
}
