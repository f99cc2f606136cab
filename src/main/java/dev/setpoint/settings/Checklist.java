package dev.setpoint.settings;

import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.settings.MarkdownLine.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a plan that is a Markdown list: which lines are units, how they nest, and what belongs to each. */
final class Checklist {
    /** An indentation that differs by less is a slip, or numbers that are aligned to the right. */
    private static final int STEP = 2;

    private static final int MOST_LEVELS = 100;
    /** In place of the id for a name that several items have. */
    private static final String SEVERAL = "";

    private static final Pattern TITLE = Pattern.compile(".*[:：][*_]*|\\*\\*.*\\*\\*|<.*|\\|.*");

    private static final Pattern UNDERLINE = Pattern.compile("===+|---+");
    private static final Pattern CURLY_QUOTE = Pattern.compile("[\\s=][“‘]");

    /** A list item or a line of text, with all that is indented below it. */
    private record Node(MarkdownLine line, List<Node> below) {}

    private record Item(MarkdownLine line, int parent, Labels labels) {
        String title() {
            return labels.goal().lines().findFirst().orElse("");
        }
    }

    private final UserFile file;
    private final boolean hasBoxes;
    private final List<Item> items = new ArrayList<>();

    private Checklist(UserFile file, boolean hasBoxes) {
        this.file = file;
        this.hasBoxes = hasBoxes;
    }

    static Draft read(UserFile file) {
        file.requireUtf8();
        List<MarkdownLine> lines = MarkdownLine.of(file);
        Checklist list = new Checklist(file, lines.stream().anyMatch(MarkdownLine::boxed));
        for (List<Node> roots : list.lists(lines)) {
            // Beside items with boxes, one with none has only lost it. A list with no box at all is notes.
            boolean tasks = !list.hasBoxes || roots.stream().anyMatch(node -> node.line.boxed());
            roots.stream().filter(node -> tasks || list.holdsUnit(node)).forEach(node -> list.add(node, -1));
        }
        if (list.items.isEmpty()) {
            throw file.fault(
                    1,
                    "the plan has no item. Write each as a line like \"- [ ] Add search (check: `npm test`)\", outside code blocks and comments; a plan in TOML is named .toml.");
        }
        return list.draft();
    }

    /** The top-level items of each list. A heading or a paragraph ends a list. */
    private List<List<Node>> lists(List<MarkdownLine> lines) {
        List<List<Node>> lists = new ArrayList<>();
        Deque<Node> open = new ArrayDeque<>();
        for (int i = 0; i < lines.size(); i++) {
            MarkdownLine line = lines.get(i);
            Node node = new Node(line, new ArrayList<>());
            if (line.kind() == Kind.BLANK) {
                continue;
            }
            boolean listed = line.boxed() || line.kind() == Kind.BULLET;
            boolean inList = !open.isEmpty();
            if ((!line.boxed() && Labels.fill(line.text())) || (!listed && runsOn(lines, i))) {
                closeWhile(open, item -> open.size() > 1 && line.indent() > 0 && line.indent() <= item.indent());
            } else {
                closeWhile(open, item -> line.indent() < item.indent() + (listed ? STEP : 1));
            }
            if (!open.isEmpty()) {
                open.element().below.add(node);
            } else if (listed) {
                if (!inList) {
                    lists.add(new ArrayList<>());
                }
                lists.getLast().add(node);
            }
            if (listed) {
                open.push(node);
            }
            if (open.size() > MOST_LEVELS) {
                throw file.fault(
                        line.number(), "the list is nested more than " + MOST_LEVELS + " deep. Indent it less.");
            }
        }
        return lists;
    }

    /** Whether a line that is no item goes on from the one before it, however it is indented. */
    private static boolean runsOn(List<MarkdownLine> lines, int index) {
        MarkdownLine line = lines.get(index);
        if (index == 0 || line.kind() == Kind.BREAK) {
            return false;
        }

        boolean underlined = index + 1 < lines.size()
                && UNDERLINE.matcher(lines.get(index + 1).text()).matches();
        return lines.get(index - 1).kind() != Kind.BLANK
                && !underlined
                && !TITLE.matcher(line.text()).matches();
    }

    private static void closeWhile(Deque<Node> open, Predicate<MarkdownLine> ended) {
        while (!open.isEmpty() && ended.test(open.element().line)) {
            open.pop();
        }
    }

    private boolean isUnit(Node node) {
        return hasBoxes ? node.line.boxed() : node.line.kind() == Kind.BULLET && !Labels.lead(node.line.text());
    }

    private boolean holdsUnit(Node node) {
        return node.below.stream().anyMatch(child -> isUnit(child) || holdsUnit(child));
    }

    private void add(Node node, int parent) {
        StringBuilder text = new StringBuilder(node.line.text());
        List<Node> children = new ArrayList<>();
        gather(node, text, children);
        if (text.isEmpty()) {
            children.forEach(child -> add(child, parent));
            return;
        }
        int index = items.size();
        items.add(new Item(node.line, parent, Labels.of(text.toString())));
        children.forEach(child -> add(child, index));
    }

    /** Sorts what is below {@code node} into details, which join {@code text}, and units. A bare label goes on each value below it. */
    private void gather(Node node, StringBuilder text, List<Node> children) {
        String label = Labels.bare(node.line.text()) ? node.line.text() + " " : "";
        for (Node child : node.below) {
            MarkdownLine line = child.line;
            if (label.isEmpty() ? isUnit(child) : line.boxed()) {
                children.add(child);
                continue;
            }
            if (!Labels.bare(line.text())) {
                text.append(line.marker().isEmpty() ? "\n" : "\n- ")
                        .append(Labels.lead(line.text()) ? "" : label)
                        .append(line.text());
            }
            gather(child, text, children);
            if (line.marker().isEmpty()) {
                label = Labels.bare(line.text()) ? line.text() + " " : "";
            }
        }
    }

    private Draft draft() {
        Ids fresh = new Ids(items.stream().map(item -> item.labels.id()));
        List<String> ids = items.stream()
                .map(item -> item.labels.id().isEmpty() ? fresh.from(item.title()) : item.labels.id())
                .toList();
        Map<String, String> names = names(ids);
        List<Draft.Entry> entries = new ArrayList<>();
        for (Item item : items) {
            Labels labels = item.labels;
            boolean done = item.line.kind() == Kind.TICKED;
            if (!done && labels.checks().stream().anyMatch(CURLY_QUOTE.asPredicate())) {
                throw file.fault(
                        item.line.number(),
                        "the check has curly quotes, which a shell doesn't take for quotes. Use straight ones.");
            }
            List<String> needs = labels.needs().stream()
                    .flatMap(need -> named(need, names))
                    .distinct()
                    .toList();
            if (!done && needs.contains(SEVERAL)) {
                throw file.fault(
                        item.line.number(),
                        "it needs a number or text that several items have. Give the one you mean an id, as in (id: search), and name that.");
            }
            Subgoal unit = Subgoal.of(ids.get(entries.size()), labels.goal(), List.of(), labels.writes(), List.of());
            entries.add(new Draft.Entry(
                    Draft.copy(
                            unit,
                            item.parent < 0 ? "" : ids.get(item.parent),
                            needs,
                            labels.checks().stream()
                                    .map(command -> new Criterion(labels.goal(), Criterion.Basis.CHECK, command))
                                    .toList()),
                    done,
                    true,
                    key -> item.line.number()));
        }
        return new Draft(file, Plan.of(List.of()), entries);
    }

    private static Stream<String> named(String need, Map<String, String> names) {
        List<String> words = List.of(need.split(" "));
        return (!names.containsKey(need) && names.keySet().containsAll(words) ? words.stream() : Stream.of(need))
                .map(name -> names.getOrDefault(name, name));
    }

    /** The id for each word that {@code needs} may use: an id, or a number or text that only one item has. */
    private Map<String, String> names(List<String> ids) {
        Map<String, String> names = new HashMap<>();
        for (int i = 0; i < ids.size(); i++) {
            Item item = items.get(i);
            for (String name : List.of(item.line.marker(), item.title())) {
                names.merge(name, ids.get(i), (one, other) -> SEVERAL);
            }
        }
        ids.forEach(id -> names.put(id, id));
        return names;
    }
}
