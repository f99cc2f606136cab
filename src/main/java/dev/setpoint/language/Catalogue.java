package dev.setpoint.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** The phrases of one language. It recognises finished English, so a journal needs no message keys. */
record Catalogue(List<Phrase> phrases) {

    static Catalogue load(List<String> files) {
        return of(files.stream().flatMap(file -> read(file).lines()));
    }

    static Catalogue of(Stream<String> lines) {
        return new Catalogue(lines.filter(line -> !line.isBlank() && !line.startsWith("# "))
                .flatMap(Phrase::parse)
                .sorted(Phrase.LIKELIEST_FIRST)
                .toList());
    }

    String translate(String text) {
        return Stream.of(text.split("\n", -1))
                .map(line -> {
                    String wording = line.strip();
                    int indent = line.length() - line.stripLeading().length();
                    return new Recognition(phrases)
                            .of(wording)
                            .map(translated ->
                                    line.substring(0, indent) + translated + line.substring(indent + wording.length()))
                            .orElse(line);
                })
                .collect(joining("\n"));
    }

    private static String read(String file) {
        try (InputStream in = requireNonNull(Catalogue.class.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
