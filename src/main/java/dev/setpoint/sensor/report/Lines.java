package dev.setpoint.sensor.report;

import java.io.IOException;
import java.io.Reader;

/** A forward-only cursor over lines. Unlike BufferedReader it bounds a line, and tells if the last one was finished. */
final class Lines {
    /** The rest of a longer line is dropped. */
    private static final int MAX_LENGTH = 1 << 20;

    private final Reader in;
    private final char[] buffer = new char[16 * 1024];
    private int position;
    private int limit;
    private String line = "";
    private int number;
    private boolean finished;

    private Lines(Reader in) {
        this.in = in;
    }

    static Report read(ReportFile file, Parser<Lines> parser) throws IOException {
        try (var in = file.open()) {
            return parser.parse(new Lines(in));
        }
    }

    /** Moves to the next line; false at the end of the file. */
    boolean next() throws IOException {
        if (!fill()) {
            return false;
        }
        number++;
        line = take();
        if (!finished) {
            var whole = new StringBuilder(line);
            while (!finished && fill()) {
                var more = take();
                if (whole.length() < MAX_LENGTH) {
                    whole.append(more);
                }
            }
            line = whole.toString();
        }
        line = line.stripTrailing();
        return true;
    }

    /** The current line, without trailing white space. */
    String line() {
        return line;
    }

    int number() {
        return number;
    }

    /** Whether the current line ends in a line break. */
    boolean finished() {
        return finished;
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
        }
        return position < limit;
    }

    /** Consumes the buffer up to the next line break, or all of it. */
    private String take() {
        int start = position;
        int end = start;
        while (end < limit && buffer[end] != '\n') {
            end++;
        }
        finished = end < limit;
        position = finished ? end + 1 : end;
        return new String(buffer, start, end - start);
    }
}
