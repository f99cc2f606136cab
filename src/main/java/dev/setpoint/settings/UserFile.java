package dev.setpoint.settings;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jline.utils.Levenshtein;

/** A file that a person typed. Whatever is wrong with it gets its line and its fix. */
record UserFile(String name, String text) {
    static final int NO_LINE = 0;

    UserFile {
        text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    Halt fault(int line, String message) {
        return Reason.SETTINGS.halt(name + (line == NO_LINE ? "" : ":" + line) + ": " + message);
    }

    int lineAt(int offset) {
        return (int) (text.substring(0, offset) + ".").lines().count();
    }

    /** Halts if decoding damaged the text, but for lines that start with {@code #}: comments and headings. */
    void requireUtf8() {
        if (text.indexOf('\0') >= 0) {
            throw fault(
                    lineAt(text.indexOf('\0')),
                    "not UTF-8 text; it holds a NUL character, as UTF-16 does. Save it as UTF-8.");
        }
        int number = 0;
        for (String line :
                text.indexOf('\uFFFD') < 0 ? List.<String>of() : text.lines().toList()) {
            number++;
            if (line.indexOf('\uFFFD') >= 0 && !line.stripLeading().startsWith("#")) {
                throw fault(number, "not UTF-8 text. Save it as UTF-8.");
            }
        }
    }

    /** {@code form} says what a good line looks like, for an error that has no likelier cause. */
    ObjectNode toml(String form) {
        requireUtf8();
        try {
            return text.isBlank() ? Json.object() : (ObjectNode) parser().readTree(text);
        } catch (StreamConstraintsException _) {
            throw fault(NO_LINE, "it nests over " + Json.SHALLOW.getMaxNestingDepth() + " levels deep. " + form);
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
            if (String.valueOf(e.getOriginalMessage()).contains("Duplicate key")) {
                throw fault(
                        TomlLines.repeated(this).orElse(line),
                        "this key is set twice. Keep one, or add the heading that belongs between them.");
            }
            String typed =
                    Stream.of(text.split("\r?\n")).skip(line - 1).findFirst().orElse("");
            throw fault(
                    line,
                    "not valid TOML (" + Words.line(String.valueOf(e.getOriginalMessage()), 200) + "). "
                            + hint(typed).orElse(form));
        }
    }

    private static TomlMapper parser() {
        return new TomlMapper(
                TomlFactory.builder().streamReadConstraints(Json.SHALLOW).build());
    }

    /** The likely cause, from what editors and chat windows do to a line. */
    private static Optional<String> hint(String line) {
        if (line.contains("\r")) {
            return Optional.of("Its lines end in a bare carriage return; save it with Unix or Windows line endings.");
        }
        if (line.startsWith("```")) {
            return Optional.of("Remove the Markdown fence (```) around it.");
        }
        if (line.matches(".*[\\u00A0\\u200B\\u3000].*")) {
            return Optional.of("The line holds a non-breaking or invisible space; retype its spaces.");
        }
        if (line.matches(".*[“”‘’].*")) {
            return Optional.of("Use straight quotes, not curly ones.");
        }
        return Optional.empty();
    }

    /** The one of {@code known} that {@code word} was likely meant to be, or else all of them, called {@code plural}. */
    static String suggestion(String word, String plural, List<String> known) {
        String typed = Words.head(word, 64).toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparingInt(one -> Levenshtein.distance(one, typed)))
                .filter(one -> Levenshtein.distance(one, typed) <= Math.max(2, typed.length() / 3))
                .map(one -> "Did you mean \"" + one + "\"?")
                .orElse("The " + plural + " are: " + String.join(", ", known) + ".");
    }
}
