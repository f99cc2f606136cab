package dev.setpoint.sensor.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A file as text, without its byte order mark. Bytes that don't decode are replaced, since tests print anything.
 *
 * @param head how the text begins: enough to tell the format by
 */
record ReportFile(Path path, Charset charset, int markLength, String head) {
    private static final int HEAD_BYTES = 64 * 1024;
    private static final Pattern XML_ENCODING = Pattern.compile("<\\?xml[^>]*encoding=[\"']([A-Za-z][\\w.-]*)[\"']");

    static ReportFile at(Path path) throws IOException {
        byte[] head;
        try (var in = Files.newInputStream(path)) {
            head = in.readNBytes(HEAD_BYTES);
        }
        var raw = new String(head, ISO_8859_1);
        if (raw.startsWith("\357\273\277")) {
            return decoded(path, head, UTF_8, 3);
        }
        if (raw.startsWith("\377\376")) {
            return decoded(path, head, UTF_16LE, 2);
        }
        if (raw.startsWith("\376\377")) {
            return decoded(path, head, UTF_16BE, 2);
        }
        return decoded(path, head, declaredCharset(raw), 0);
    }

    Reader open() throws IOException {
        var in = Files.newInputStream(path);
        try {
            in.skipNBytes(markLength);
        } catch (IOException e) {
            in.close();
            throw e;
        }
        return new InputStreamReader(in, charset);
    }

    private static ReportFile decoded(Path path, byte[] head, Charset charset, int markLength) {
        return new ReportFile(
                path, charset, markLength, new String(head, markLength, head.length - markLength, charset));
    }

    private static Charset declaredCharset(String raw) {
        var declaration = XML_ENCODING.matcher(raw);
        if (!declaration.lookingAt() || !Charset.isSupported(declaration.group(1))) {
            return UTF_8;
        }
        // The declaration was just read as single bytes, so a claim of UTF-16 is false. .NET tools make it.
        var charset = Charset.forName(declaration.group(1));
        return charset.name().startsWith("UTF-") ? UTF_8 : charset;
    }
}
