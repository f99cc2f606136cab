package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes in a stream of any length in bounded memory: keeps its end, and passes on the lines that matter. */
public final class Output {
    private static final int KEPT = 32 * 1024;
    private static final int LONGEST_LINE = 4 * 1024 * 1024;
    private static final Pattern ESCAPES = Pattern.compile("\u001b\\[[0-?]*[ -/]*[@-~]");

    private static final Pattern COMMANDS_A_TERMINAL =
            Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

    private final byte[] ring;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final List<byte[]> prefixes;
    private final boolean[] opensLine = new boolean[256];
    private final Consumer<String> lines;
    private long total;
    private boolean atLineStart = true;
    private boolean wanted;
    private @Nullable Path copy;
    private long mostCopied;

    public Output() {
        this(List.of(), _ -> {});
    }

    /** Hands {@code lines} each line that starts with one of {@code prefixes}, cut at 4 MB. */
    public Output(List<String> prefixes, Consumer<String> lines) {
        this(prefixes, lines, KEPT);
    }

    /** Keeps the last {@code kept} bytes, which is at least the usual 32 KB. */
    public Output(List<String> prefixes, Consumer<String> lines, int kept) {
        this.ring = new byte[Math.max(kept, KEPT)];
        this.prefixes = prefixes.stream().map(prefix -> prefix.getBytes(UTF_8)).toList();
        this.prefixes.forEach(prefix -> opensLine[prefix[0] & 0xff] = true);
        this.lines = lines;
    }

    /** Also saves the stream to {@code file}, stopping once it is larger than {@code most} bytes. */
    public void saveTo(Path file, long most) {
        copy = file;
        mostCopied = most;
    }

    /** The end of the stream, without colour codes. */
    public synchronized String text() {
        int size = (int) Math.min(total, ring.length);
        byte[] end = new byte[size];
        for (int i = 0; i < size; i++) {
            end[i] = ring[(int) ((total - size + i) % ring.length)];
        }
        return (total > ring.length ? "…" : "") + plain(new String(end, UTF_8));
    }

    public static String plain(String text) {
        return text.indexOf('\u001b') < 0 ? text : ESCAPES.matcher(text).replaceAll("");
    }

    /** Text that can neither command a terminal nor reverse what stands beside it. */
    public static String printable(String text) {
        return COMMANDS_A_TERMINAL.matcher(plain(text).replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    Thread drain(InputStream stream) {
        return Child.inBackground(() -> {
            try (stream;
                    OutputStream saved = copy == null ? OutputStream.nullOutputStream() : Files.newOutputStream(copy)) {
                byte[] buffer = new byte[KEPT];
                for (int count; (count = stream.read(buffer)) >= 0; ) {
                    if (total <= mostCopied) {
                        saved.write(buffer, 0, count);
                    }
                    keep(buffer, count);
                    if (!prefixes.isEmpty()) {
                        split(buffer, count);
                    }
                }
                endLine();
            }
        });
    }

    private synchronized void keep(byte[] buffer, int count) {
        int at = (int) (total % ring.length);
        int first = Math.min(count, ring.length - at);
        System.arraycopy(buffer, 0, ring, at, first);
        System.arraycopy(buffer, first, ring, 0, count - first);
        total += count;
    }

    private void split(byte[] buffer, int count) {
        for (int from = 0; from < count; ) {
            if (atLineStart) {
                wanted = opensLine[buffer[from] & 0xff] && mayMatch(buffer, from, count);
            }
            int end = from;
            while (end < count && buffer[end] != '\n') {
                end++;
            }
            atLineStart = end < count;
            if (wanted) {
                line.write(buffer, from, Math.min(end - from, LONGEST_LINE - line.size()));
                if (atLineStart) {
                    endLine();
                }
            }
            from = end + 1;
        }
    }

    /** Whether the bytes at hand agree with a prefix; the rest of it may come with the next read. */
    private boolean mayMatch(byte[] buffer, int from, int count) {
        for (byte[] prefix : prefixes) {
            int length = Math.min(prefix.length, count - from);
            if (Arrays.equals(buffer, from, from + length, prefix, 0, length)) {
                return true;
            }
        }
        return false;
    }

    private void endLine() {
        String text = line.toString(UTF_8);
        line.reset();
        if (prefixes.stream().anyMatch(prefix -> text.startsWith(new String(prefix, UTF_8)))) {
            lines.accept(text);
        }
    }
}
