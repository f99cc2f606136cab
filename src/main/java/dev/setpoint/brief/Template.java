package dev.setpoint.brief;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A resource file with {@code {{name}}} placeholders. One without a value, or a value without one, is a bug. */
public final class Template {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private Template() {}

    private static final Map<String, String> LOADED = new ConcurrentHashMap<>();

    /** The text of a resource under {@code dev/setpoint}. */
    public static String resource(String name) {
        try (InputStream in = Template.class.getResourceAsStream("/dev/setpoint/" + name)) {
            return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fills in one pass, so that braces in a value stay text. */
    static String render(String name, Map<String, String> values) {
        Set<String> unused = new HashSet<>(values.keySet());
        String text = PLACEHOLDER
                .matcher(LOADED.computeIfAbsent("brief/" + name + ".md", Template::resource))
                .replaceAll(match -> {
                    unused.remove(match.group(1));
                    return Matcher.quoteReplacement(requireNonNull(values.get(match.group(1)), match.group()));
                });
        if (!unused.isEmpty()) {
            throw new IllegalArgumentException(name + " has no placeholder for " + unused);
        }
        return text;
    }
}
