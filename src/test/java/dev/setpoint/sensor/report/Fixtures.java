package dev.setpoint.sensor.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/** Reads report text the way users' reports are read: from a file, whose name gives nothing away. */
final class Fixtures {

    private Fixtures() {}

    static Report read(byte[] content) {
        try {
            var file = Files.createTempFile("report", "");
            try {
                return Reports.read(Files.write(file, content));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Report read(String content) {
        return read(content.getBytes(UTF_8));
    }

    static Verdict verdict(String content) {
        return read(content).verdict();
    }

    static <R extends Report> R read(Class<R> kind, String content) {
        var report = read(content);
        assertThat(report).isInstanceOf(kind);
        return kind.cast(report);
    }

    static TestReport tests(String content) {
        return read(Report.Tests.class, content).tests();
    }

    /** Each case as its status and id. */
    static List<String> outline(String content) {
        return tests(content).cases().stream()
                .map(test -> test.status() + " " + test.id())
                .toList();
    }

    /** JSON from text with single quotes, which is easier to read inside Java strings. */
    static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
