package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a file's tests, the definitions and hooks around them, and the suites they stand in. */
final class Outline {
    private static final Set<String> TESTS = Words.of("it test specify xit xtest xspecify fit");
    private static final Set<String> SUITES = Words.of("describe suite context xdescribe xcontext fdescribe");
    private static final Pattern HOOK = Pattern.compile("(before|after)(Each|All)?|(?i:(async)?(set_?up|tear_?down).*)"
            + "|(Before|After)(Each|All|Class|Method)?|RegisterExtension|Rule|autouse|TestMain|init|_|pytest_\\w+"
            + "|collect_ignore\\w*|load_tests");
    private static final Pattern TEST_MARK = Pattern.compile("\\w*Test|Test(Factory|Template)|Property|Example|Theory"
            + "|test|rstest|test_case|quickcheck|wasm_bindgen_test");
    private static final Pattern GO_TEST = Pattern.compile("(Test|Fuzz|Example)(?!Main$)([^a-z].*)?");
    private static final Pattern GO_PLATFORM =
            Pattern.compile("_(windows|darwin|linux|plan9|js|wasm|freebsd|arm64|amd64|386|arm)_test\\.go$");

    final Source source;
    final List<Unit> units = new ArrayList<>();
    final Unit.Suite top;
    /** Names imported under another name. */
    final Map<String, String> aliases = new HashMap<>();
    /** How often each name occurs, in code or as a whole string. */
    final Map<String, Integer> mentions = new HashMap<>();

    private final Set<Node> holdsTests = new HashSet<>();
    private final List<Node> focused = new ArrayList<>();

    /** With {@code inline}, only what a Rust product file compiles for its tests is looked at. */
    Outline(Source source, boolean inline) {
        this.source = source;
        this.top = new Unit.Suite(null, source.root);
        source.root.walk().forEach(this::index);
        if (inline) {
            InlineTests.regions(source).forEach(region -> members(region.nodes(), top));
        } else {
            members(source.root.children, top);
        }
        dropShadowed();
        if (source.language == Language.GO) {
            buildConstraints();
        }
    }

    boolean hasTests() {
        return units.stream().anyMatch(unit -> unit.kind() == Unit.Kind.TEST);
    }

    /** The {@code .only} that leaves this test out, if there is one. */
    Optional<Node> eclipsing(Unit test) {
        if (focused.isEmpty()
                || isFocused(test.node())
                || test.node().enclosing(Outline::isFocused).exists()) {
            return Optional.empty();
        }
        return Optional.of(focused.getFirst());
    }

    /** The name of a decorator, annotation or attribute, without its package. */
    static String markName(Node mark) {
        Node named = mark.is("decorator")
                ? mark.child(0)
                : mark.get("name").exists() ? mark.get("name") : mark.child(0).child(0);
        List<String> path = Call.path(named);
        return path.isEmpty() ? "" : path.getLast();
    }

    private void index(Node node) {
        if (node.tokens.isEmpty() && (node.type.contains("identifier") || node.parent().role == Role.STRING)) {
            mentions.merge(node.text(), 1, Integer::sum);
        } else if ((node.is("import_specifier") || node.is("aliased_import") || node.is("use_as_clause"))
                && node.get("alias").exists()
                && !node.parent().is("import_statement")) {
            aliases.put(node.get("alias").text(), Words.last(node.child(0).text()));
        }
        boolean test = source.language.isScript()
                ? declares(node, TESTS) || declares(node, SUITES)
                : node.is("function_definition") && node.name().startsWith("test");
        if (test) {
            Node holder = node;
            while (holder.exists() && holdsTests.add(holder)) {
                holder = holder.parent();
            }
            if (isFocused(node)) {
                focused.add(node);
            }
        }
    }

    private static boolean declares(Node node, Set<String> roots) {
        if (!node.is("call_expression") || node.field.equals("function")) {
            return false;
        }
        Call call = Call.of(node);
        boolean rooted = roots.contains(call.root())
                || (call.path().size() > 1
                        && call.root().equals("test")
                        && roots.contains(call.path().get(1)))
                || (call.dotted().equals("Deno.test") && roots.contains("test"));
        boolean shaped = call.callback().exists() || call.argument(0).role == Role.STRING;
        return rooted && shaped && !HOOK.matcher(call.name()).matches();
    }

    private static boolean isFocused(Node node) {
        if (!node.is("call_expression")) {
            return false;
        }
        Call call = Call.of(node);
        return call.path().contains("only")
                || Set.of("fit", "fdescribe").contains(call.root())
                || call.arguments().stream()
                        .anyMatch(option ->
                                option.is("object") && option.compact().contains("only:true"));
    }

    private void members(List<Node> nodes, Unit.Suite outer) {
        Unit.Suite suite = outer;
        List<Node> marks = new ArrayList<>();
        for (Node node : nodes) {
            if (node.is("inner_attribute_item")) {
                suite.marks.add(node);
            } else if (node.role == Role.MARK) {
                marks.add(node);
            } else {
                member(node, node, List.copyOf(marks), suite);
                marks.clear();
                if (source.language.isScript() && returnsEarly(node)) {
                    suite = new Unit.Suite(suite, Node.NONE);
                    suite.excuses.put(node.compact(), node.text());
                }
            }
        }
    }

    private static boolean returnsEarly(Node node) {
        return node.role == Role.RETURN
                || node.role == Role.JUMP
                || (node.role == Role.IF
                        && node.get("consequence").statements().stream().anyMatch(Outline::returnsEarly));
    }

    private void member(Node node, Node whole, List<Node> outerMarks, Unit.Suite suite) {
        List<Node> marks = Stream.of(outerMarks, node.children, node.ofType("modifiers").children)
                .flatMap(List::stream)
                .filter(mark -> mark.role == Role.MARK)
                .toList();
        if (node.role == Role.IMPORT
                || node.role == Role.TYPING
                || node.role == Role.STRING
                || node.role == Role.MARK) {
            return;
        }
        if (node.is("decorated_definition") || node.get("declaration").exists()) {
            member(node.get("definition", "declaration"), whole, marks, suite);
        } else if (node.is("expression_statement") && node.children.size() == 1) {
            member(node.child(0).is("await_expression") ? node.child(0).child(0) : node.child(0), whole, marks, suite);
        } else if (node.role == Role.CLASS) {
            type(node, marks, suite);
        } else if (source.language.isScript() && holdsTests.contains(node)) {
            script(node, suite);
        } else if (node.role == Role.FUNCTION) {
            function(node, whole, marks, suite);
        } else if (holdsTests.contains(node)) {
            wrapper(node, suite);
        } else if (node.role == Role.DECLARATIONS) {
            node.children.stream()
                    .filter(child ->
                            child.role == Role.BINDING || child.role == Role.DECLARATIONS || child.is("type_spec"))
                    .forEach(child -> member(child, source.language == Language.GO ? child : whole, marks, suite));
        } else if (node.role == Role.BINDING || (node.is("assignment") && node.child(0).role == Role.NAME)) {
            constant(node, whole, marks, suite);
        } else if (node.get("name").exists() && node.role != Role.CALL) {
            add(new Unit(Unit.Kind.DEFINITION, node.name(), whole, node, marks, suite));
        } else if (!node.get("condition").compact().startsWith("__name__==")) {
            String name = node.role == Role.CALL
                    ? Call.of(node).dotted()
                    : node.identifiers().findFirst().orElse("");
            add(new Unit(Unit.Kind.HOOK, name, whole, node, marks, suite));
        }
    }

    private void constant(Node node, Node whole, List<Node> marks, Unit.Suite suite) {
        Node target = node.get("name", "left", "property", "pattern");
        Node value = node.get("value", "right").bare();
        String name = target.text();
        if (name.equals("pytestmark")) {
            suite.marks.addAll(value.role == Role.SEQUENCE ? value.children : List.of(value));
        } else if (name.equals("__test__")) {
            suite.excuses.put(node.compact(), node.text());
        } else if (!Call.path(value).stream().findFirst().orElse("").equals("require")) {
            boolean runs =
                    isHook(name, marks) || !target.tokens.isEmpty() || (name.startsWith("test_") && value.isFunction());
            add(new Unit(runs ? Unit.Kind.HOOK : Unit.Kind.DEFINITION, name, whole, runs ? node : value, marks, suite));
        }
    }

    private void function(Node node, Node whole, List<Node> marks, Unit.Suite suite) {
        String name = node.name();
        boolean test = switch (source.language) {
            case PYTHON ->
                name.startsWith("test")
                        && marks.stream().noneMatch(mark -> markName(mark).equals("fixture"));
            case GO -> GO_TEST.matcher(name).matches();
            case JAVA, RUST ->
                marks.stream()
                                .anyMatch(mark ->
                                        TEST_MARK.matcher(markName(mark)).matches())
                        || (name.startsWith("test") && source.text.contains("extends TestCase"));
            default -> false;
        };
        Unit.Suite home = suite;
        Node modifiers = node.ofType("modifiers");
        if (test && (modifiers.has("private") || modifiers.has("static"))) {
            home = new Unit.Suite(suite, Node.NONE);
            home.excuses.put("not collected", "");
        }
        Unit.Kind kind = test ? Unit.Kind.TEST : isHook(name, marks) ? Unit.Kind.HOOK : Unit.Kind.DEFINITION;
        add(new Unit(kind, name, whole, node, marks, home));
    }

    private static boolean isHook(String name, List<Node> marks) {
        return (HOOK.matcher(name).matches()
                        && !name.matches("(?i)set_?up(?!_?(method|function|class|module|test|suite)$).+|before|after"))
                || marks.stream()
                        .flatMap(Node::identifiers)
                        .anyMatch(word -> HOOK.matcher(word).matches());
    }

    private void type(Node node, List<Node> marks, Unit.Suite outer) {
        Unit.Suite suite = new Unit.Suite(outer, node);
        suite.marks.addAll(marks);
        Node modifiers = node.ofType("modifiers");
        Node bases = node.get("superclasses", "superclass");
        boolean collected = source.language == Language.PYTHON
                ? (node.name().startsWith("Test") || !bases.children.isEmpty())
                        && node.get("body").children.stream()
                                .noneMatch(member -> member.name().equals("__init__"))
                : !modifiers.has("abstract")
                        && (source.language != Language.JAVA
                                || outer.parent == null
                                || modifiers.has("static")
                                || marks.stream()
                                        .anyMatch(mark -> markName(mark).equals("Nested")));
        if (!collected) {
            suite.excuses.put("not collected", node.text().lines().findFirst().orElse(""));
        }
        for (Node base : bases.children) {
            if (!Set.of("object", "TestCase").contains(Words.last(base.text()))) {
                add(new Unit(Unit.Kind.HOOK, Words.last(base.text()), base, base, List.of(), suite));
            }
        }
        if (node.is("mod_item") && !node.get("body").exists()) {
            add(new Unit(Unit.Kind.HOOK, node.name(), node, node, marks, suite));
        }
        members(node.get("body").children, suite);
    }

    private void script(Node node, Unit.Suite outer) {
        if (!declares(node, TESTS) && !declares(node, SUITES)) {
            wrapper(node, outer);
            return;
        }
        Call call = Call.of(node);
        Unit.Suite suite = new Unit.Suite(outer, node);
        String heading = node.text().lines().findFirst().orElse("");
        call.path().stream().filter(Idioms::excuses).forEach(word -> {
            String condition = word.endsWith("If") ? node.get("function").compact() : "";
            suite.excuses.put((word.startsWith("x") ? "skip" : word) + condition, heading);
        });
        Idioms.excusingOptions(call).forEach(option -> suite.excuses.put(option.compact(), heading));
        Node callback = call.callback();
        if (declares(node, SUITES)) {
            members(callback.get("body").statements(), suite);
        } else {
            Node title = call.argument(0);
            String name = title.role == Role.STRING && Strings.holes(title).isEmpty()
                    ? Strings.content(title)
                    : title.isFunction() ? title.name() : title.text().replace("`", "");
            add(new Unit(
                    Unit.Kind.TEST, name, node, callback.exists() ? callback : call.argument(1), List.of(), suite));
        }
    }

    /** Tests inside something other than a suite: a loop multiplies them, and anything else may keep them from running. */
    private void wrapper(Node node, Unit.Suite outer) {
        Unit.Suite suite = new Unit.Suite(outer, node);
        Node loop = Table.around(node).map(Table::body).orElse(Node.NONE);
        if (loop.exists() || node.role == Role.BLOCK) {
            members((loop.exists() ? loop : node).statements(), suite);
            return;
        }
        String reason = node.type + node.get("condition").compact();
        suite.excuses.put(reason, node.text().lines().findFirst().orElse(""));
        node.children.stream().filter(holdsTests::contains).forEach(child -> member(child, child, List.of(), suite));
    }

    private void add(Unit unit) {
        units.add(unit);
        if (unit.kind() == Unit.Kind.HOOK) {
            unit.suite().hooks.add(unit);
        }
        if (unit.kind() == Unit.Kind.DEFINITION || source.language == Language.PYTHON) {
            unit.suite().definitions.put(unit.name(), unit);
        }
    }

    /** In Python and JavaScript a second definition silently replaces the first. */
    private void dropShadowed() {
        if (source.language == Language.PYTHON || source.language.isScript()) {
            units.removeIf(unit -> (unit.kind() != Unit.Kind.HOOK || unit.code().role == Role.FUNCTION)
                    && !unit.suite().definitions.getOrDefault(unit.name(), unit).equals(unit));
        }
    }

    private void buildConstraints() {
        for (Node comment : source.comments) {
            if (comment.start < source.root.child(0).start && comment.text().startsWith("//go:build")) {
                top.excuses.put(comment.text().replace(" ", "").strip(), comment.text());
            }
        }
        Matcher platform = GO_PLATFORM.matcher(source.path);
        if (platform.find()) {
            top.excuses.put(platform.group(1), source.path);
        }
    }
}
