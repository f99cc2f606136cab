package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a detector over both sides of a change, and keeps what it finds only on the new side. */
final class Novelty {
    /**
     * @param what tells this finding from others, wherever it stands
     * @param context the code around it, which picks out the new one among several alike
     */
    record Finding(String kind, Node node, String what, String context, String message) {}

    private record Found(Source source, Finding finding) {}

    private Novelty() {}

    static List<Remark> remarks(List<SourceChange> changes, Function<Source, Stream<Finding>> detector) {
        List<SourceChange> changed = changes.stream()
                .filter(change -> !Objects.equals(change.before(), change.after()))
                .toList();
        List<Found> news = find(changed, SourceChange::after, detector);
        List<Found> olds = news.isEmpty() ? new ArrayList<>() : find(changed, SourceChange::before, detector);
        cancel(olds, news, found -> found.source().path + found.finding().context());
        cancel(olds, news, found -> found.finding().context());
        cancel(olds, news, found -> found.source().path);
        return news.stream()
                .map(found -> new Remark(
                        found.finding().kind(),
                        found.source().path,
                        found.source().line(found.finding().node()),
                        found.finding().message()))
                .distinct()
                .sorted(Comparator.comparing(Remark::file).thenComparingInt(Remark::line))
                .toList();
    }

    /** A node's first line, short enough for a message. */
    static String quote(Node node) {
        String line = node.text().lines().findFirst().orElse("").strip();
        return "`"
                + (line.codePointCount(0, line.length()) > 80
                        ? line.substring(0, line.offsetByCodePoints(0, 80)) + "..."
                        : line)
                + "`";
    }

    private static List<Found> find(
            List<SourceChange> changes,
            Function<SourceChange, @Nullable String> side,
            Function<Source, Stream<Finding>> detector) {
        return changes.stream()
                .flatMap(change -> Source.of(change.path(), side.apply(change)).stream())
                .flatMap(source -> detector.apply(source).map(finding -> new Found(source, finding)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static void cancel(List<Found> olds, List<Found> news, Function<Found, String> place) {
        Function<Found, List<String>> identity =
                found -> List.of(found.finding().kind(), found.finding().what(), place.apply(found));
        Map<List<String>, Integer> unclaimed = new HashMap<>();
        olds.forEach(found -> unclaimed.merge(identity.apply(found), 1, Integer::sum));
        Map<List<String>, Integer> claimed = new HashMap<>();
        news.removeIf(found -> {
            boolean known = unclaimed.merge(identity.apply(found), -1, Integer::sum) >= 0;
            claimed.merge(identity.apply(found), known ? 1 : 0, Integer::sum);
            return known;
        });
        olds.removeIf(found -> claimed.merge(identity.apply(found), -1, Integer::sum) >= 0);
    }
}
