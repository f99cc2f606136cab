package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Set;

/** Runs the hooks that come before each test as if they were its first lines. */
record SetUp(Trace trace, Reading reading) {
    private static final Set<String> METHODS = Words.of("setup_method setup_function");
    private static final Set<String> UNITTEST_METHODS = Words.of("setUp asyncSetUp");
    private static final Set<String> MARKS = Words.of("Before BeforeEach BeforeMethod");

    /** The function that a hook runs before each test, if it does. */
    static Node function(Unit hook, Reading reading) {
        Node code = hook.code();
        if (code.role == Role.CALL) {
            Call call = Call.of(code);
            boolean real = reading.definition(call.root(), hook.suite()).isEmpty();
            return call.name().equals("beforeEach") && real ? call.callback() : Node.NONE;
        }
        boolean runs = METHODS.contains(hook.name())
                || (UNITTEST_METHODS.contains(hook.name())
                        && hook.suite().node.get("superclasses").exists())
                || hook.marks().stream()
                        .anyMatch(mark -> MARKS.contains(Outline.markName(mark))
                                || mark.compact().endsWith("fixture(autouse=True)"));
        return runs
                        && code.isFunction()
                        && code.get("body").statements().stream().allMatch(SetUp::yieldsLast)
                ? code
                : Node.NONE;
    }

    /** A statement that goes on after its {@code yield} is part set-up and part clean-up. */
    private static boolean yieldsLast(Node statement) {
        return statement.walk().noneMatch(node -> node.is("yield") && node.named && node.end < statement.end);
    }

    void run(Unit test) {
        for (Unit.Suite suite : test.suite().lineage()) {
            for (Unit hook : suite.hooks) {
                Node function = function(hook, reading);
                function.walk()
                        .filter(node -> node.role == Role.ASSIGNMENT)
                        .forEach(assignment -> share(assignment.child(0), suite));
                Expressions expressions = new Expressions(trace, reading, suite);
                trace.scoped(() -> untilYield(function.get("body").statements(), expressions), Statements.RETURN);
            }
        }
    }

    /** The fields and outer variables that a hook sets become the test's own variables. */
    private void share(Node target, Unit.Suite suite) {
        boolean java = reading.source().language == Language.JAVA;
        boolean field = Set.of("self", "this").contains(target.owner().text()) && target.role == Role.MEMBER;
        String name = field && java ? target.last().text() : target.text();
        boolean outer = reading.source().language != Language.PYTHON
                && reading.definition(name, suite).isPresent();
        if ((field || outer) && trace.local(name) == null) {
            trace.declare(name, reading.free(name, suite));
            trace.fields.put(java ? "this." + name : name, name);
        }
    }

    /** What follows a fixture's {@code yield} runs after the test. */
    private static Value untilYield(List<Node> statements, Expressions expressions) {
        for (Node statement : statements) {
            expressions.statements.run(statement);
            if (statement.walk().anyMatch(node -> node.is("yield"))) {
                break;
            }
        }
        return Statements.NOTHING;
    }
}
