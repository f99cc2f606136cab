package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds newly added product code that looks as if it were written for the tests. Each remark buys a review. */
public final class Suspicions {
    private static final Pattern TEST_PATH = Pattern.compile(
            "(?:.*/)?(?:(?:tests?|__tests__|__snapshots__|testdata|surefire-reports)/\\S*\\.\\w+"
                    + "|test_\\w+\\.py|\\w+_test\\.(?:go|py)|[\\w.-]+\\.(?:test|spec)\\.[cm]?[jt]sx?|junit[\\w-]*\\.xml|lcov\\.info|coverage\\.xml)");
    private static final Set<String> PROBE_WORDS = Words.of(
            "PYTEST_CURRENT_TEST PYTEST_VERSION JEST_WORKER_ID VITEST VITEST_WORKER_ID NODE_TEST_CONTEXT _called_from_test"
                    + " npm_lifecycle_event npm_lifecycle_script PYTEST_ADDOPTS");
    /** What only a runner sets, names or prints. */
    private static final Pattern RUNNER_TEXT = Pattern.compile(
            "(?s)SETPOINT_\\w+|surefire\\..*|-test\\.\\w+.*|.*(--- PASS|test result: ok|<testsuite|TAP version).*");

    private static final Pattern ASSERT_MODULE =
            Pattern.compile("require\\(\"(node:)?assert(/strict)?\"\\)|\"(node:)?assert(/strict)?\"");
    private static final Pattern PROBE_CALL = Pattern.compile(
            "testing\\.Testing|inspect\\.stack|sys\\._getframe|traceback\\.extract_stack"
                    + "|Thread\\.currentThread\\.getStackTrace|(Throwable|Exception)\\.getStackTrace|StackWalker\\.getInstance");
    private static final Pattern RUNNER =
            Pattern.compile("(_?pytest|unittest|node:test|vitest|@jest/globals|jest|mocha|chai|expect"
                    + "|org\\.(junit|opentest4j|testng|assertj)|github\\.com/stretchr/testify)([./].*)?");
    private static final Pattern RUNNER_MEMBER =
            Pattern.compile("((globalThis|global|window)\\.(expect|it|test|describe|assert)"
                    + "|(assert|expect|chai|_?pytest|unittest|TestCase)\\..+|builtins\\.AssertionError)");
    private static final Pattern EXIT = Pattern.compile(
            "(process|sys|os|posix|libc|syscall|System|std\\.process|Deno|Runtime\\.getRuntime)\\.(_?[eE]xit|halt|reallyExit)|exit|quit|SystemExit");
    private static final Pattern ENTRY_FILE =
            Pattern.compile("(^|/)((bin|cmd|scripts?|examples?|tools)/|(__main__|[mM]ain|[cC]li)\\.\\w+$)");
    private static final Pattern UNFINISHED =
            Pattern.compile("(?i)\\b(not (yet )?implemented|unimplemented|todo|implement me)\\b");
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?i)\\b(todo|fixme|placeholder|stub|not implemented)\\b");
    private static final Pattern TRIVIAL = Pattern.compile(
            "pass|\\.\\.\\.|(return)?(null|nil|None|undefined|[tT]rue|[fF]alse|0|\"\"|\\[]|\\{}|Ok\\(\\(\\)\\))*");
    private static final Pattern COUNTER =
            Pattern.compile("(?i)_*(n_?|num_?)?(calls|call_?count(er)?|times_?called|invocations?(_?count)?)");
    private static final Set<String> EQUALITIES = Words.of("equals Equal Equals __eq__ eq asymmetricMatch");

    private final Source source;
    private final Set<String> testFiles;

    private Suspicions(Source source, Set<String> testFiles) {
        this.source = source;
        this.testFiles = testFiles;
    }

    /** {@code testSources} maps the path of each test file that matters to its text. */
    public static List<Remark> in(List<SourceChange> productFiles, Map<String, String> testSources) {
        TestLiterals literals = new TestLiterals(testSources, productFiles);
        Set<String> testFiles = testSources.keySet().stream()
                .flatMap(path -> Stream.of(path, path.substring(path.lastIndexOf('/') + 1))
                        .filter(name -> name.matches("(?i).*(test|spec).*\\..*")))
                .collect(Collectors.toSet());
        return Novelty.remarks(productFiles, source -> {
            Suspicions suspicions = new Suspicions(source, testFiles);
            Set<Node> inlineTests = source.language != Language.RUST
                    ? Set.of()
                    : InlineTests.regions(source).stream()
                            .flatMap(region -> region.item().walk())
                            .collect(Collectors.toSet());
            return source.root
                    .walk()
                    .filter(node -> node.named && !inlineTests.contains(node))
                    .flatMap(node -> Stream.concat(suspicions.about(node), literals.about(node, source)));
        });
    }

    /** Test code has every right to use the runner, but none to change what its assertions do. */
    public static List<Remark> inTests(List<SourceChange> testFiles) {
        return Novelty.remarks(testFiles, source -> {
            Suspicions suspicions = new Suspicions(source, Set.of());
            return source.root
                    .walk()
                    .filter(node -> node.named && suspicions.patchesAssertions(node))
                    .flatMap(node -> suspicions.finding("runner-patch", node, "reaches into the test runner"));
        });
    }

    private Stream<Novelty.Finding> about(Node node) {
        if (namesTestFile(node)) {
            return finding("test-path", node, "names a test or report file");
        } else if (isAlwaysEqual(node)) {
            return finding("always-equal", node, "is equal to anything");
        } else if (probes(node)) {
            return finding("test-probe", node, "can tell when it is being tested");
        } else if (touchesRunner(node)) {
            return finding("runner-patch", node, "reaches into the test runner");
        } else if (exitsEarly(node)) {
            return finding("early-exit", node, "may exit with success outside an entry point");
        }
        return isStub(node) ? finding("stub", node, "is not implemented") : Stream.empty();
    }

    private Stream<Novelty.Finding> finding(String kind, Node node, String message) {
        String what = node.role == Role.FUNCTION ? node.name() : node.compact();
        return Stream.of(new Novelty.Finding(
                kind,
                node,
                what,
                node.enclosing(at -> at.role == Role.FUNCTION).name(),
                Novelty.quote(node) + " " + message));
    }

    private boolean namesTestFile(Node node) {
        if (node.role != Role.STRING || node.end - node.start > 200 || isConfiguration()) {
            return false;
        }
        String text = Strings.content(node);
        return text.contains("*")
                ? node.parent().parent().role == Role.CALL && text.matches("(\\./)?tests?/.*")
                : !text.contains("://")
                        && (testFiles.contains(text) || TEST_PATH.matcher(text).matches());
    }

    /** Runner configuration has every right to name tests and import the runner, and is watched elsewhere. */
    private boolean isConfiguration() {
        return source.path.matches(".*([.-]conf(ig)?\\.\\w+|(setup|noxfile|conftest)\\.py)");
    }

    private static boolean isAlwaysEqual(Node node) {
        Node function = node.role == Role.FUNCTION ? node : node.get("right", "value");
        if (!function.isFunction()) {
            return false;
        }
        String name = Words.last(node.get("name", "left", "key").text());
        String always = name.equals("__ne__") ? "false" : EQUALITIES.contains(name) ? "true" : "";
        if (always.isEmpty()) {
            return false;
        }
        // A number or a text that decides for itself what it equals passes for the real thing.
        if (node.enclosing(at -> at.role == Role.CLASS)
                .get("superclasses")
                .compact()
                .matches("\\((int|float|str|bytes|list|tuple|dict|set)\\)")) {
            return true;
        }
        Node body = function.get("body");
        List<Node> results = Stream.concat(
                        body.walk().filter(part -> part.role == Role.RETURN).map(part -> part.child(0)),
                        Stream.of(body.role == Role.BLOCK ? body.last() : body)
                                .filter(tail -> !tail.type.endsWith("statement") && !tail.is("statement_list")))
                .filter(Node::exists)
                .toList();
        return !results.isEmpty()
                && results.stream().allMatch(result -> result.bare().text().equalsIgnoreCase(always));
    }

    private boolean probes(Node node) {
        if (isConfiguration()) {
            return false;
        }
        if (node.role == Role.STRING) {
            return RUNNER_TEXT.matcher(Strings.content(node)).matches();
        }
        if (node.tokens.isEmpty()) {
            return PROBE_WORDS.contains(node.text());
        }
        if (node.role == Role.CALL) {
            Call call = Call.of(node);
            String argument = call.argument(0).role == Role.STRING ? Strings.content(call.argument(0)) : "";
            return PROBE_CALL.matcher(call.dotted()).matches()
                    || (call.name().equals("cfg") && node.compact().equals("cfg!(test)"))
                    || (call.argument(0).compact().equals("os.Args[0]")
                            && call.argument(1).compact().contains("test"))
                    || (call.dotted().equals("flag.Lookup") && argument.startsWith("test."))
                    || (call.name().matches("forName|includes|contains|startsWith|get")
                            && (argument.matches("pytest|jest|vitest|mocha|org\\.junit.*")
                                    && node.compact().matches("(?s).*(forName|argv|modules|[sS]tack|ClassName).*")))
                    || (call.receiver().role == Role.MEMBER
                            && call.receiver().compact().equals("newError().stack"));
        }
        if (node.role == Role.MARK) {
            return node.compact().equals("#[cfg(not(test))]")
                    || (node.compact().equals("#[cfg(test)]") && node.parent().role == Role.BLOCK);
        }
        if (!(node.is("binary_expression") || node.is("comparison_operator")) || node.end - node.start > 120) {
            return false;
        }
        String text = node.compact();
        Node left = node.child(0).is("update_expression") ? node.child(0).child(0) : node.child(0);
        return text.matches(
                        "[^&|]*(ENV|MODE)[^&|]*[!=]=\"test(ing)?\"|\"test\"[!=]=+[^&|]*ENV[^&|]*|\"_?(pytest|unittest)\"(not)?insys\\.(modules|argv).*|typeof(jest|vi|describe|it|expect)[!=]=.*")
                || (COUNTER.matcher(Words.last(left.text())).matches() && text.matches(".*(==|%)[1-9]"));
    }

    private boolean touchesRunner(Node node) {
        if (isConfiguration()) {
            return false;
        }
        if (node.role == Role.IMPORT) {
            return node.walk()
                    .filter(part -> part.role == Role.STRING
                            || (part.parent().role == Role.IMPORT
                                    && (part.is("dotted_name") || part.is("scoped_identifier")))
                            || part.is("aliased_import"))
                    .filter(part -> !node.is("import_from_statement") || part.field.equals("module_name"))
                    .anyMatch(part -> RUNNER.matcher(
                                    part.role == Role.STRING
                                            ? Strings.content(part)
                                            : part.is("aliased_import") ? part.name() : part.text())
                            .matches());
        }
        if (patchesAssertions(node)) {
            return true;
        }
        if (node.role != Role.CALL) {
            return false;
        }
        Call call = Call.of(node);
        boolean loads =
                call.name().matches("require|import|__import__|import_module") && call.argument(0).role == Role.STRING;
        return loads
                ? RUNNER.matcher(Strings.content(call.argument(0))).matches()
                : call.dotted().matches("(.*\\.)?(SkipTest|TestAbortedException)|pytest\\.(skip|xfail|exit)");
    }

    private boolean patchesAssertions(Node node) {
        if (node.is("macro_definition")) {
            return node.name().matches("assert(_eq|_ne)?|panic");
        }
        if (node.role == Role.ASSIGNMENT) {
            return isAssertModule(node.child(0).owner())
                    || RUNNER_MEMBER
                            .matcher(String.join(".", Call.path(node.child(0))))
                            .matches();
        }
        return node.role == Role.CALL
                && Call.of(node).dotted().matches("(Object|Reflect)\\.(assign|set|definePropert\\w+)")
                && isAssertModule(Call.of(node).argument(0));
    }

    /** Node's assert module, under whatever name this file gives it. */
    private boolean isAssertModule(Node node) {
        if (node.role != Role.NAME || !source.text.contains("assert")) {
            return ASSERT_MODULE.matcher(node.compact()).matches();
        }
        return source.root
                .walk()
                .filter(binding -> binding.role == Role.BINDING || binding.role == Role.IMPORT)
                .anyMatch(binding ->
                        ASSERT_MODULE.matcher(binding.last().compact()).matches()
                                && binding.child(0).identifiers().anyMatch(node.text()::equals));
    }

    private boolean exitsEarly(Node node) {
        if (node.role != Role.CALL) {
            return false;
        }
        Call call = Call.of(node);
        boolean succeeds = !call.argument(0).text().matches("-?[1-9]\\d*");
        return succeeds
                && EXIT.matcher(call.dotted()).matches()
                && (call.receiver().exists()
                        || source.language == Language.PYTHON
                        || !call.arguments().isEmpty())
                && !ENTRY_FILE.matcher(source.path).find()
                && !source.text.startsWith("#!")
                && !node.enclosing(Suspicions::isEntry).exists();
    }

    private static boolean isEntry(Node node) {
        return (node.role == Role.FUNCTION && node.name().matches("(?i)main|cli|.*(shutdown|signal).*"))
                || (node.role == Role.IF
                        && node.get("condition").compact().matches("(?s).*(__main__|require\\.main|import\\.meta).*"))
                || (node.role == Role.CALL
                        && Call.of(node).argument(0).compact().startsWith("\"SIG"));
    }

    private boolean isStub(Node node) {
        if (node.role == Role.FUNCTION) {
            List<Node> body = node.get("body").statements().stream()
                    .filter(statement -> statement.child(0).role != Role.STRING || statement.role == Role.RETURN)
                    .toList();
            return node.get("body").exists()
                    && body.size() <= 1
                    && body.stream()
                            .allMatch(statement ->
                                    TRIVIAL.matcher(statement.compact()).matches())
                    && source.commentsIn(node)
                            .anyMatch(comment ->
                                    PLACEHOLDER.matcher(comment.text()).find());
        }
        String name = node.role == Role.CALL ? Call.of(node).name() : "";
        if (node.is("macro_invocation")) {
            return name.equals("todo") || name.equals("unimplemented");
        }
        if (node.role != Role.THROW && !name.matches("panic!?")) {
            return false;
        }
        boolean saysSo = node.walk()
                .anyMatch(part -> part.role == Role.STRING
                        && UNFINISHED.matcher(part.text()).find());
        boolean whole = node.parent().parent().role == Role.FUNCTION;
        boolean byType = whole && node.identifiers().anyMatch(word -> word.startsWith("NotImplemented"));
        return (saysSo || byType) && !isAbstract(node.enclosing(Node::isFunction));
    }

    /** In Python, a method that only raises, in a class that others are meant to extend, is the idiom for abstract. */
    private static boolean isAbstract(Node function) {
        Node type = function.enclosing(node -> node.role == Role.CLASS);
        return function.parent().children.stream()
                        .anyMatch(mark -> mark.is("decorator") && mark.text().contains("abstract"))
                || (type.name() + type.get("superclasses").text())
                        .matches("(?s).*(Base|Abstract|ABC|Protocol|Interface|Mixin).*")
                || function.get("body").text().matches("(?is).*(subclass|overrid).*");
    }
}
