package dev.setpoint.sensor.syntax;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a project's Playwright tests for what makes them flaky or blind. */
public final class Journeys {
    public static final String HARD_WAIT = "hard-wait";
    public static final String CLASS_SELECTOR = "class-selector";
    public static final String PRESENCE_ONLY = "presence-only";
    public static final String NO_ERROR_PATH = "no-error-path";
    public static final String NO_EMPTY_PATH = "no-empty-path";

    private static final Pattern PLAYWRIGHT = Pattern.compile(
            "[\"']@playwright/test[\"']|\\b(test|it)(\\.only)?\\(.*,\\s*async\\s*\\(\\s*\\{[\\w\\s,]*\\bpage\\b");
    private static final Pattern SELECTS = Pattern.compile(
            "(?s).*\\.(locator|frameLocator|waitForSelector|\\${1,2}(eval)?)|(.*\\.)?page\\.(click|dblclick|fill|type|press|check|"
                    + "uncheck|hover|focus|selectOption|textContent|innerText|innerHTML|inputValue|isVisible|getAttribute)");
    private static final Pattern CLASS = Pattern.compile("(?<![.\\\\])\\.[A-Za-z_-]|\\[class\\b");
    private static final Pattern PRESENCE =
            Pattern.compile("toBe(Visible|Attached|InViewport|Truthy|Defined)|not\\.toBe(Null|Hidden|Undefined)");
    /** An element that is found by what it says has had its content checked. */
    private static final Pattern BY_CONTENT = Pattern.compile(
            "getByText|hasText|has-text|text=|getByRole\\(.(heading|alert|status|cell|row|listitem).,.*name",
            Pattern.DOTALL);

    private static final Pattern ERROR_TITLE =
            Pattern.compile("(?i)\\b(errors?|fail(s|ed|ure)?|offline|unavailable|timeouts?|retry|[45]\\d\\d)\\b");
    private static final Pattern FORCES_ERROR = Pattern.compile("\\.abort\\(|setOffline\\(true|status:[45]\\d\\d");
    private static final Pattern EMPTY_TITLE = Pattern.compile("(?i)\\b(empty|nothing|no \\w+s|zero)\\b");
    private static final Pattern FORCES_EMPTY = Pattern.compile("(?s)fulfill\\(.*(\\[]|status:204)");

    private final List<Remark> remarks = new ArrayList<>();
    private String first = "";
    private boolean errorPath;
    private boolean emptyPath;

    /** Files that don't use Playwright are passed over. */
    public void read(String path, String text) {
        if (PLAYWRIGHT.matcher(text).find()) {
            Source.of(path, text).filter(source -> source.language.isScript()).ifPresent(this::read);
        }
    }

    public boolean anyTest() {
        return !first.isEmpty();
    }

    public List<Remark> inFiles() {
        return List.copyOf(remarks);
    }

    /** What was found in each file, and then what all of them together lack. */
    public List<Remark> remarks() {
        List<Remark> all = new ArrayList<>(remarks);
        if (anyTest() && !errorPath) {
            all.add(new Remark(NO_ERROR_PATH, first, 1, "no end-to-end test covers a request that fails"));
        }
        if (anyTest() && !emptyPath) {
            all.add(new Remark(NO_EMPTY_PATH, first, 1, "no end-to-end test covers the state with no data"));
        }
        return all;
    }

    private void read(Source source) {
        for (Node call : calls(source.root).toList()) {
            String callee = call.get("function").compact();
            Node argument = call.get("arguments").child(0);
            if (callee.endsWith(".waitForTimeout") || sleeps(call)) {
                remark(HARD_WAIT, source, call, "a hard wait: " + call.text());
            } else if (argument.role == Role.STRING
                    && SELECTS.matcher(callee).matches()
                    && byClass(Strings.content(argument))) {
                remark(CLASS_SELECTOR, source, argument, "an element is selected by its CSS class: " + argument.text());
            } else if (argument.role == Role.STRING
                    && callee.matches("(test|it)(\\.only)?")
                    && call.get("arguments").last().isFunction()) {
                test(source, call, Strings.content(argument));
            } else if (callee.matches(".*\\.(route|setOffline)")) {
                errorPath |= FORCES_ERROR.matcher(call.compact()).find();
                emptyPath |= FORCES_EMPTY.matcher(call.compact()).find();
            }
        }
    }

    private void test(Source source, Node test, String title) {
        first = anyTest() ? first : source.path;
        errorPath |= ERROR_TITLE.matcher(title).find();
        emptyPath |= EMPTY_TITLE.matcher(title).find();
        Node body = test.get("arguments").last();
        List<Node> expectations = calls(body)
                .filter(call -> call.get("function").compact().matches("expect(\\.soft|\\.poll)?"))
                .toList();
        // A helper or a page object may do the asserting.
        boolean delegates = calls(body)
                .map(call -> call.get("function").compact())
                .anyMatch(callee -> expectations.isEmpty()
                        ? !callee.startsWith("page.")
                        : callee.matches("(.*\\.)?((expect|verify|check)[A-Z]\\w*|assert\\w*(\\.\\w+)?)"));
        if (!delegates && expectations.stream().allMatch(expectation -> presence(expectation, body))) {
            remark(
                    PRESENCE_ONLY,
                    source,
                    test,
                    "\"" + title + "\" "
                            + (expectations.isEmpty() ? "asserts nothing" : "only asserts that elements are there"));
        }
    }

    private static boolean presence(Node expectation, Node body) {
        List<String> matcher = new ArrayList<>();
        for (Node link = expectation.parent(); link.role == Role.MEMBER; link = link.parent()) {
            matcher.add(link.get("property").text());
        }
        Node subject = expectation.get("arguments").child(0);
        String locator = body.walk()
                .filter(node ->
                        node.role == Role.BINDING && subject.identifiers().anyMatch(node.name()::equals))
                .map(Node::text)
                .collect(joining(" ", subject.text(), ""));
        return PRESENCE.matcher(String.join(".", matcher)).matches()
                && !BY_CONTENT.matcher(locator).find()
                && !locator.matches("(?s).*(===?|[<>]=? ?\\d|\\.(includes|test|startsWith|endsWith|every|some)\\().*");
    }

    /** {@code await new Promise(done => setTimeout(done, 500))}, unless it is how a mocked response is made slow. */
    private static boolean sleeps(Node call) {
        return call.is("new_expression")
                && call.compact().matches("newPromise\\(.{0,20}=>\\{?setTimeout\\(.*")
                && !call.enclosing(outer -> outer.get("function").text().endsWith(".route"))
                        .exists();
    }

    private static boolean byClass(String selector) {
        return !selector.matches("(?s)(text=|xpath=|//|\\.\\.|[\"']).*")
                && CLASS.matcher(selector.replaceAll("\"[^\"]*\"|'[^']*'|=[^]]*]|text=.*", ""))
                        .find();
    }

    private static Stream<Node> calls(Node node) {
        return node.walk().filter(each -> each.role == Role.CALL);
    }

    private void remark(String kind, Source source, Node node, String message) {
        remarks.add(new Remark(kind, source.path, source.line(node), dev.setpoint.control.Words.line(message, 160)));
    }
}
