package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds newly added code that drops an error without handling it or saying why. */
public final class SwallowedErrors {
    private static final Pattern ERROR = Pattern.compile("err|\\w+Err|err[A-Z0-9]\\w*");
    private static final Pattern EMPTY = Pattern.compile("|pass|\\.\\.\\.|\\(\\)|\\{}|null|undefined|void0|continue");
    /** These steer control flow, so catching them in silence loses no error. */
    private static final Set<String> SIGNALS = Words.of(
            "StopIteration StopAsyncIteration CancelledError KeyboardInterrupt ImportError ModuleNotFoundError ignored expected");

    private SwallowedErrors() {}

    public static List<Remark> added(List<SourceChange> files) {
        return Novelty.remarks(files, source -> {
            Set<Integer> commented = source.comments.stream().map(source::line).collect(Collectors.toSet());
            return source.root
                    .walk()
                    .filter(node -> swallows(node, source.language) && !isExplained(node, source, commented))
                    .map(node -> new Novelty.Finding(
                            "swallowed-error",
                            node,
                            node.role == Role.CATCH ? node.compact() : node.type,
                            (node.role == Role.CATCH ? node.parent() : node).compact(),
                            Novelty.quote(node) + " drops an error; handle it, or say in a comment why that is safe"));
        });
    }

    private static boolean swallows(Node node, Language language) {
        return switch (node.role) {
            case CATCH ->
                isEmpty(node.last())
                        && node.identifiers().noneMatch(SIGNALS::contains)
                        && !expectsFailure(node.parent());
            case CALL -> discards(Call.of(node), language);
            case ASSIGNMENT ->
                language == Language.GO
                        && node.get("left").text().equals("_")
                        && ERROR.matcher(node.get("right").text()).matches();
            case IF -> testsForError(node.get("condition").bare()) && isEmpty(node.get("consequence"));
            default ->
                node.is("match_arm")
                        && node.get("pattern").compact().matches("Err\\((_\\w*|\\.\\.)\\)")
                        && isEmpty(node.get("value"));
        };
    }

    /** {@code try { f(); fail(); } catch (E e) {}} is an assertion. */
    private static boolean expectsFailure(Node attempt) {
        Node last = attempt.get("body").last().child(0);
        return last.role == Role.CALL && Idioms.fails(Call.of(last));
    }

    private static boolean discards(Call call, Language language) {
        Node handler = call.argument(0);
        return switch (call.name()) {
            case "catch", "exceptionally" ->
                handler.isFunction()
                        ? isEmpty(handler.get("body"))
                        : handler.text().equals("noop");
            case "suppress" -> language == Language.PYTHON && handler.text().matches("(Base)?Exception");
            case "ok" ->
                language == Language.RUST
                        && call.arguments().isEmpty()
                        && call.node().parent().is("expression_statement");
            case "recover" -> language == Language.GO && call.node().parent().is("expression_statement");
            default -> false;
        };
    }

    private static boolean testsForError(Node condition) {
        return condition.is("let_condition")
                ? condition.get("pattern").text().startsWith("Err(")
                : ERROR.matcher(condition.get("left").text()).matches()
                        && condition.compact().endsWith("!=nil");
    }

    private static boolean isEmpty(Node body) {
        return body.statements().stream()
                .allMatch(statement -> EMPTY.matcher(statement.compact()).matches());
    }

    /** A comment inside it, beside it or on the line above. */
    private static boolean isExplained(Node node, Source source, Set<Integer> commented) {
        Node handler = node.role == Role.CALL ? Call.of(node).callee() : node;
        int last = source.line(node) + (int) node.text().lines().count() - 1;
        return IntStream.rangeClosed(source.line(handler) - (node.role == Role.CATCH ? 0 : 1), last)
                .anyMatch(commented::contains);
    }
}
