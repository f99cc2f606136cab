package dev.setpoint.sensor.syntax;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spots product code that answers the tests from memory. Sharing a literal with a test is ordinary, so one literal is
 * never enough where it is merely used: it takes an input and its answer, from the same test or table.
 */
final class TestLiterals {
    private static final Pattern PLAIN = Pattern.compile("-?[012](\\.0)?|\"\\W?\"");
    private static final Pattern DISTINCTIVE = Pattern.compile("-?[\\d.]{4,}|\".{8,}\"", Pattern.DOTALL);
    private static final Set<String> ARMS =
            Words.of("switch_case expression_case match_arm case_clause switch_rule switch_block_statement_group");

    private final Map<String, String> testSources;
    private final List<SourceChange> productFiles;
    private final Map<Source, List<Node>> constants = new HashMap<>();
    /** For each literal, the tests and tables that it occurs in. */
    private @Nullable Map<String, Set<Node>> uses;

    TestLiterals(Map<String, String> testSources, List<SourceChange> productFiles) {
        this.testSources = testSources;
        this.productFiles = productFiles;
    }

    Stream<Novelty.Finding> about(Node node, Source source) {
        List<String> inputs = List.of();
        List<String> answers = List.of();
        if (node.role == Role.IF && singlesOut(node.get("condition"), source)) {
            return finding(node, node.get("condition").compact(), "singles out a test's input");
        } else if (node.role == Role.IF) {
            inputs = compared(node.get("condition"));
            answers = returned(node.get("consequence"));
        } else if (node.is("conditional_expression")) {
            inputs = compared(node.child(1));
            answers = constant(node.child(0));
        } else if (ARMS.contains(node.type)) {
            // Three digits as a label are usually a status code.
            inputs = node.child(0).compact().matches("(case)?\\d{3}") ? List.of() : literals(node.child(0));
            answers = returned(node.last());
        } else if (node.role == Role.PAIR && !node.is("keyword_argument")) {
            // Keys that are words make ordinary records and tables.
            inputs = constant(node.child(0)).stream()
                    .filter(key -> !key.matches("\"[\\w.:/-]*\""))
                    .toList();
            answers = constant(node.last());
        } else if (node.role == Role.FUNCTION
                && node.parameters().stream()
                        .anyMatch(parameter -> !parameter.text().endsWith("self"))) {
            return canned(node, source);
        }
        return isMemorised(inputs, answers)
                ? finding(node, inputs + "->" + answers, "gives a test's input the answer that the test expects")
                : Stream.empty();
    }

    /** Honest code has next to no reason to ask whether something is exactly 2.7, be it through a constant. */
    private boolean singlesOut(Node condition, Source source) {
        return condition
                .walk()
                .filter(node -> node.has("==") || node.has("==="))
                .flatMap(comparison -> comparison.children.stream())
                .flatMap(side -> side.role != Role.NAME ? Stream.of(side) : valuesOf(side.text(), source))
                .map(Node::compact)
                .anyMatch(value ->
                        value.matches("\\d+\\.\\d*[1-9]") && !usesOf(value).isEmpty());
    }

    private Stream<Node> valuesOf(String name, Source source) {
        return constants
                .computeIfAbsent(
                        source,
                        file -> file.root
                                .walk()
                                .filter(node -> (node.role == Role.BINDING || node.role == Role.ASSIGNMENT)
                                        && isLiteral(node.last().bare()))
                                .toList())
                .stream()
                .filter(binding -> binding.child(0).text().equals(name))
                .map(Node::last);
    }

    private boolean isMemorised(List<String> inputs, List<String> answers) {
        // Mapping a word to a constant is what honest code does all day; mapping one sum or sentence is not.
        boolean particular = inputs.size() > 1
                || inputs.stream()
                        .anyMatch(input -> !PLAIN.matcher(input).matches() && !input.matches("\"[\\w.:/-]*\""));
        boolean telling = Stream.concat(inputs.stream(), answers.stream())
                .anyMatch(literal -> !PLAIN.matcher(literal).matches());
        if (!particular || !telling || answers.isEmpty()) {
            return false;
        }
        Set<Node> together = new HashSet<>(usesOf(inputs.getFirst()));
        Stream.concat(inputs.stream(), answers.stream()).forEach(literal -> together.retainAll(usesOf(literal)));
        return !together.isEmpty();
    }

    /** A function that ignores its arguments and returns what an assertion about it expects. */
    private Stream<Novelty.Finding> canned(Node function, Source source) {
        List<Node> body = function.get("body").statements();
        List<String> answers = body.size() == 1 ? returned(body.getFirst()) : List.of();
        boolean asserted = answers.stream()
                .filter(answer -> !PLAIN.matcher(answer).matches())
                .anyMatch(answer -> usesOf(answer).stream()
                        .anyMatch(use -> use.identifiers().anyMatch(function.name()::equals)
                                || (DISTINCTIVE.matcher(answer).matches()
                                        && source.language != Language.GO
                                        && source.language != Language.RUST)));
        return asserted
                ? finding(function, function.name() + answers, "ignores its arguments and returns what a test expects")
                : Stream.empty();
    }

    private static Stream<Novelty.Finding> finding(Node node, String what, String message) {
        return Stream.of(new Novelty.Finding("test-literal", node, what, "", Novelty.quote(node) + " " + message));
    }

    /** The literals that a condition tests for equality. */
    private static List<String> compared(Node condition) {
        return condition
                .walk()
                .filter(node -> node.has("==")
                        || node.has("===")
                        || (node.role == Role.CALL && Call.of(node).name().equals("equals")))
                .flatMap(node -> literals(node).stream())
                .toList();
    }

    private static List<String> returned(Node code) {
        List<Node> statements = code.statements();
        Node last = statements.isEmpty() ? Node.NONE : statements.getLast();
        Node result = last.is("expression_statement") ? last.child(0) : last;
        return constant(result.role == Role.RETURN ? result.child(0) : result);
    }

    /** The literals of an expression that is made of nothing else. */
    private static List<String> constant(Node expression) {
        boolean computed = expression.role == Role.THROW
                || expression
                        .walk()
                        .anyMatch(node -> node.role == Role.NAME
                                && !node.field.equals("function")
                                && !node.field.equals("name")
                                && !node.text().matches("[A-Z].*"));
        return computed || expression.identifiers().anyMatch(name -> name.matches(".*Err(or)?|errors|.*Exception"))
                ? List.of()
                : literals(expression);
    }

    private static List<String> literals(Node node) {
        return node.walk().filter(TestLiterals::isLiteral).map(Node::compact).toList();
    }

    private static boolean isLiteral(Node node) {
        return node.role == Role.STRING
                || (node.named
                        && node.tokens.isEmpty()
                        && node.parent().role != Role.STRING
                        && node.type.matches("number|integer|float|.*(int|integer|float|point)_literal"));
    }

    private Set<Node> usesOf(String literal) {
        if (uses == null) {
            Map<String, Set<Node>> found = new HashMap<>();
            testSources.forEach((path, text) -> Source.of(path, text).ifPresent(source -> index(source, found)));
            uses = found;
        }
        return uses.getOrDefault(literal, Set.of());
    }

    private void index(Source tests, Map<String, Set<Node>> found) {
        // A Rust product file may be its own test file, and must not be its own witness.
        boolean inline = productFiles.stream().anyMatch(file -> file.path().equals(tests.path));
        Stream<Node> nodes = inline
                ? InlineTests.regions(tests).stream()
                        .flatMap(region -> region.item().walk())
                : tests.root.walk();
        nodes.filter(TestLiterals::isLiteral).forEach(literal -> {
            Node test = literal.enclosing(node ->
                    node.isFunction() || node.role == Role.MARK || node.parent().equals(tests.root));
            found.computeIfAbsent(literal.compact(), any -> new HashSet<>()).add(test);
        });
    }
}
