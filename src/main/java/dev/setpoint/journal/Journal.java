package dev.setpoint.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A run's events as JSON Lines, each on disk before anything acts on it. Only the holder of the run's lock appends;
 * anyone may read.
 */
public final class Journal implements AutoCloseable {
    public static final int FORMAT = 1;
    private static final int MOST_INLINE_BYTES = 2048;

    private final RunFolder folder;
    private final RandomAccessFile file;
    private final Consumer<Event> listener;
    private final List<Event> events = new ArrayList<>();
    private final Map<String, Event.Finished> results = new HashMap<>();
    private final Map<String, JsonNode> notes = new HashMap<>();
    private long whole;

    /** Opens the journal for appending, dropping a last line that a crash cut short. */
    public Journal(RunFolder folder, Consumer<Event> listener) throws IOException {
        Tail tail = new Tail(folder);
        tail.read(events::add);
        this.folder = folder;
        this.listener = listener;
        this.file = new RandomAccessFile(folder.journal().toFile(), "rw");
        this.whole = tail.offset();
        file.setLength(whole);
        file.seek(whole);
        events.forEach(this::index);
    }

    public static List<Event> read(RunFolder folder) throws IOException {
        List<Event> events = new ArrayList<>();
        new Tail(folder).read(events::add);
        return events;
    }

    /** The first event alone, without reading the rest. */
    public static Optional<Event.Opened> opening(RunFolder folder) throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(Files.newInputStream(folder.journal()), UTF_8))) {
            return Json.read(requireNonNullElse(lines.readLine(), "").getBytes(UTF_8), Event.class)
                            instanceof Event.Opened opened
                    ? Optional.of(opened)
                    : Optional.empty();
        } catch (JsonProcessingException _) {
            return Optional.empty();
        }
    }

    /** The last event, if the run has ended, without reading the rest. */
    public static Optional<Event.Ended> ending(RunFolder folder) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(folder.journal().toFile(), "r")) {
            long length = file.length();
            for (long size = 4096; ; size *= 8) {
                byte[] end = new byte[(int) Math.min(size, length)];
                file.seek(length - end.length);
                file.readFully(end);
                String text = new String(end, UTF_8);
                int last = text.lastIndexOf('\n');
                int before = text.lastIndexOf('\n', last - 1);
                if (before >= 0 || size >= length) {
                    byte[] line = text.substring(before + 1, last + 1).getBytes(UTF_8);
                    return Json.read(line, Event.class) instanceof Event.Ended ended
                            ? Optional.of(ended)
                            : Optional.empty();
                }
            }
        } catch (JsonProcessingException _) {
            return Optional.empty();
        }
    }

    public synchronized List<Event> events() {
        return List.copyOf(events);
    }

    public synchronized void append(Event event) {
        try {
            // What a full disk left of the last line goes first, or the next would damage the journal in the middle.
            if (file.getFilePointer() != whole) {
                file.setLength(whole);
            }
            file.write((Json.text(event) + "\n").getBytes(UTF_8));
            file.getFD().sync();
            whole = file.getFilePointer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        events.add(event);
        index(event);
        listener.accept(event);
    }

    /** The recorded result of a step, but only if it answered this very request. */
    public synchronized <T> Optional<T> result(String key, String request, Class<T> type) throws IOException {
        Event.Finished finished = results.get(key);
        return finished == null || !finished.request().equals(request)
                ? Optional.empty()
                : Optional.of(value(folder, finished, type));
    }

    public void finish(String key, String request, Object result) throws IOException {
        byte[] json = Json.bytes(result);
        boolean small = json.length <= MOST_INLINE_BYTES;
        String blob = small ? null : folder.store(json);
        append(new Event.Finished(
                System.currentTimeMillis(), key, request, small ? Json.read(json, JsonNode.class) : null, blob));
    }

    /** Appends a note, unless a replay has only arrived at what the journal already says. */
    public synchronized void note(String key, String kind, Object value) {
        JsonNode tree = Json.lenient(Json.text(value));
        if (!tree.equals(notes.get(key))) {
            append(new Event.Noted(System.currentTimeMillis(), key, kind, tree));
        }
    }

    public static <T> T value(RunFolder folder, Event.Finished finished, Class<T> type) throws IOException {
        String blob = finished.blob();
        return blob == null ? Json.value(requireNonNull(finished.value()), type) : Json.read(folder.load(blob), type);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void index(Event event) {
        if (event instanceof Event.Finished finished) {
            results.put(finished.key(), finished);
        } else if (event instanceof Event.Noted noted) {
            notes.put(noted.key(), noted.value());
        }
    }
}
