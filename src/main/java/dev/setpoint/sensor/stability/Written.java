package dev.setpoint.sensor.stability;

import static java.util.Objects.requireNonNullElse;

import dev.setpoint.sensor.syntax.SourceChange;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The lines that a change wrote. One that only moved, to another file or another depth, is not among them. */
public final class Written {
    private final Map<String, List<String>> texts = new HashMap<>();
    private final Map<String, BitSet> written = new TreeMap<>();

    public Written(List<SourceChange> changes) {
        Map<String, Integer> left = new HashMap<>();
        for (SourceChange change : changes) {
            List<String> after = lines(change.after());
            Map<String, Integer> before = lines(change.before()).stream()
                    .collect(Collectors.toMap(Function.identity(), line -> 1, Integer::sum, HashMap::new));
            BitSet fresh = new BitSet();
            for (int i = 0; i < after.size(); i++) {
                fresh.set(i + 1, !claim(before, after.get(i)));
            }
            before.forEach((line, count) -> left.merge(line, Math.max(0, count), Integer::sum));
            texts.put(change.path(), after);
            written.put(change.path(), fresh);
        }
        written.forEach((file, fresh) ->
                fresh.stream().boxed().toList().forEach(line -> fresh.set(line, !claim(left, text(file, line)))));
    }

    boolean has(String file, int line) {
        return line >= 0 && written.getOrDefault(file, new BitSet()).get(line);
    }

    Map<String, BitSet> byFile() {
        return written;
    }

    /** A line of a changed file, without its indentation; empty for any other. */
    public String text(String file, int line) {
        List<String> lines = texts.getOrDefault(file, List.of());
        return line > 0 && line <= lines.size() ? lines.get(line - 1) : "";
    }

    private static boolean claim(Map<String, Integer> stock, String line) {
        return stock.merge(line, -1, Integer::sum) >= 0;
    }

    private static List<String> lines(@Nullable String text) {
        return requireNonNullElse(text, "").lines().map(String::strip).toList();
    }
}
