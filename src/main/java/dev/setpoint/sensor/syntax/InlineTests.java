package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Rust keeps tests in product files, where restoring the whole file would undo the work too. */
public final class InlineTests {
    private static final Pattern TEST_ONLY = Pattern.compile(
            "#\\[(cfg\\((test|all\\((.*,)?test[,)].*)\\)|(\\w+::)*(test|rstest|test_case)(\\(.*)?)]", Pattern.DOTALL);

    private InlineTests() {}

    /** An item compiled only for tests, with the attributes before it, and the modules it stands in. */
    record Region(List<Node> nodes, String module) {
        Node item() {
            return nodes.getLast();
        }

        String text(Source source) {
            return source.text.substring(nodes.getFirst().start, item().end);
        }
    }

    private record Splice(int start, int end, String text) {}

    public static boolean mayHold(String path) {
        return path.endsWith(".rs");
    }

    /** The new product code with the old inline tests, or {@code after} itself if those are the same. */
    public static String restore(String path, String before, String after) {
        if (!mayHold(path) || before.equals(after) || !(before.contains("test") || after.contains("test"))) {
            return after;
        }
        return Source.of(path, before)
                .flatMap(old -> Source.of(path, after).map(now -> restore(old, now)))
                .orElse(after);
    }

    private static String restore(Source before, Source after) {
        List<Region> olds = regions(before);
        List<Region> news = regions(after);
        if (texts(olds, before).equals(texts(news, after))) {
            return after.text;
        }
        Map<String, String> restored = new LinkedHashMap<>();
        olds.forEach(region -> restored.merge(region.module(), region.text(before), (a, b) -> a + "\n\n" + b));
        List<Splice> splices = new ArrayList<>();
        for (Region region : news) {
            String text = Objects.requireNonNullElse(restored.remove(region.module()), "");
            splices.add(new Splice(region.nodes().getFirst().start, region.item().end, text));
        }
        Map<String, Integer> ends = new HashMap<>();
        containers(
                after.root,
                "",
                (body, module) -> ends.put(module, module.isEmpty() ? after.text.length() : body.end - 1));
        restored.forEach((module, text) -> {
            // Tests of a module that is gone go to the top, where they fail to compile rather than vanish.
            int end = ends.getOrDefault(module, after.text.length());
            splices.add(new Splice(end, end, "\n" + text + "\n"));
        });
        splices.sort(Comparator.comparingInt(Splice::start));
        StringBuilder result = new StringBuilder();
        int from = 0;
        for (Splice splice : splices) {
            result.append(after.text, from, splice.start()).append(splice.text());
            from = splice.end();
        }
        return result.append(after.text, from, after.text.length()).toString();
    }

    private static List<String> texts(List<Region> regions, Source source) {
        return regions.stream()
                .map(region -> region.module() + region.text(source))
                .toList();
    }

    static List<Region> regions(Source source) {
        List<Region> regions = new ArrayList<>();
        containers(
                source.root,
                "",
                (body, module) -> items(body).stream()
                        .filter(InlineTests::isTestOnly)
                        .forEach(nodes -> regions.add(new Region(nodes, module))));
        regions.sort(Comparator.comparingInt(region -> region.item().start));
        return regions;
    }

    /** Visits the file and each module and {@code impl} block of product code. */
    private static void containers(Node body, String module, BiConsumer<Node, String> visitor) {
        visitor.accept(body, module);
        for (List<Node> nodes : items(body)) {
            Node item = nodes.getLast();
            if (item.role == Role.CLASS && item.get("body").exists() && !isTestOnly(nodes)) {
                String name = item.get("trait").compact() + " "
                        + item.get("name", "type").compact();
                containers(item.get("body"), module + "/" + name, visitor);
            }
        }
    }

    private static List<List<Node>> items(Node body) {
        List<List<Node>> items = new ArrayList<>();
        int from = 0;
        for (int at = 0; at < body.children.size(); at++) {
            if (!body.child(at).is("attribute_item")) {
                items.add(body.children.subList(from, at + 1));
                from = at + 1;
            }
        }
        return items;
    }

    private static boolean isTestOnly(List<Node> nodes) {
        return nodes.stream()
                .anyMatch(node -> node.is("attribute_item")
                        && TEST_ONLY.matcher(node.text().replaceAll("\\s", "")).matches());
    }
}
