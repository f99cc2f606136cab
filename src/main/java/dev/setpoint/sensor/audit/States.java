package dev.setpoint.sensor.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.Route;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.Tab;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Forces a page's loading, error and empty states by answering its requests for data, in a tab of their own. A state is
 * known by words or an indicator that the others lack, so the page's language doesn't matter.
 */
final class States {
    private static final Pattern NOT_DATA =
            Pattern.compile("(?i)/(locales?|i18n|lang|translations?|_next)/|manifest|[?&]_rsc=");
    /** Data libraries try three more times before they give up, with pauses of 1, 2 and 4 seconds. */
    private static final Duration RETRIES = Duration.ofSeconds(9);

    private static final int DEEPEST_LIST = 3;

    private final String skill;
    private final Browser browser;
    private final Visit loaded;
    private final Map<String, JsonNode> data = new LinkedHashMap<>();
    private Consumer<Route> answer = Route::resume;
    private int asked;

    /** What a page shows: its lines of text, and how many signs of waiting and alerts it has. */
    record View(List<String> lines, int indicators, int alerts) {
        boolean saysMoreThan(View... others) {
            return lines.stream().anyMatch(line -> Stream.of(others).noneMatch(other -> other.lines.contains(line)));
        }
    }

    States(String skill, Browser browser, Visit loaded) {
        this.skill = skill;
        this.browser = browser;
        this.loaded = loaded;
    }

    /** Adds the missing states to {@code found}, and says which were forced. */
    String force(List<Defect> found) throws IOException {
        for (Response response : loaded.responses()) {
            if (response.request().resourceType().matches("fetch|xhr")
                    && response.request().method().equals("GET")
                    && response.status() == 200
                    && response.headers().getOrDefault("content-type", "").contains("json")
                    && !NOT_DATA.matcher(response.url()).find()) {
                data.put(
                        resource(response.url()),
                        Json.lenient(new String(loaded.tab().body(response), UTF_8)));
            }
        }
        if (data.isEmpty()) {
            return "It fetches no JSON, so it has no loading, error or empty state to force.";
        }
        try (Tab tab = browser.blank()) {
            tab.page().route(this::isData, route -> {
                asked++;
                if (route.request().method().equals("GET")) {
                    answer.accept(route);
                } else {
                    route.resume();
                }
            });
            return force(tab, found);
        }
    }

    private String force(Tab tab, List<Defect> found) throws IOException {
        String source = Words.some(data.keySet().stream().map(tab::local).toList());
        View full = view(loaded);

        tab.holding(this::isData);
        Visit visit = load(tab, unanswered -> {});
        tab.holding(url -> false);
        View waiting = view(visit);
        if (asked == 0 || waiting.equals(full)) {
            return "It shows the same without " + source + ", so no state was forced.";
        }
        if (!waiting.saysMoreThan(full) && waiting.indicators <= full.indicators) {
            found.addAll(missing(
                    visit,
                    "loading",
                    "While " + source + " is awaited, nothing says that the page is loading.",
                    "Show a spinner, a skeleton or a line of text with role=\"status\" until the answer comes."));
        }

        View empty = waiting;
        boolean lists =
                data.values().stream().anyMatch(body -> !emptied(body, 0).equals(body));
        if (lists) {
            visit = load(
                    tab,
                    route -> reply(
                            route,
                            200,
                            emptied(data.getOrDefault(resource(route.request().url()), Json.object()), 0)));
            empty = view(visit);
            // One that says "nothing here" while it waits has that state, and lacks the other.
            if (!empty.saysMoreThan(full) && !empty.equals(full)) {
                found.addAll(missing(
                        visit,
                        "empty",
                        "When " + source + " has no items, nothing says so.",
                        "Say that there is nothing yet, and offer the next step."));
            }
        }

        visit = load(tab, route -> reply(route, 500, Json.object().put("error", "Internal Server Error")));
        long deadline = System.nanoTime() + RETRIES.toNanos();
        while (!complains(view(visit), full, waiting, empty)
                && asked > data.size()
                && System.nanoTime() - deadline < 0) {
            tab.page().waitForTimeout(200);
        }
        if (!complains(view(visit), full, waiting, empty)) {
            found.addAll(missing(
                    visit,
                    "error",
                    "When " + source + " answers HTTP 500, no error is shown.",
                    "Check the response's status, and show a message with role=\"alert\" and a way to try again."));
        }
        return (lists ? "Loading, error and empty" : "Loading and error") + " states of " + source + ".";
    }

    private static boolean complains(View failed, View full, View waiting, View empty) {
        return failed.alerts > full.alerts || failed.saysMoreThan(full, waiting, empty);
    }

    private Visit load(Tab tab, Consumer<Route> how) throws IOException {
        answer = how;
        asked = 0;
        tab.go(loaded.path());
        return loaded.beside(tab);
    }

    private static View view(Visit visit) throws IOException {
        return Json.value(visit.ask("page", "view"), View.class);
    }

    private List<Defect> missing(Visit visit, String state, String message, String lead) throws IOException {
        return visit.report(skill, state, List.of(new Visit.Sighting(state + "-state", message, "body", lead)));
    }

    private static void reply(Route route, int status, JsonNode body) {
        route.fulfill(new Route.FulfillOptions()
                .setStatus(status)
                .setContentType("application/json")
                .setBody(body.toString()));
    }

    private boolean isData(String url) {
        return data.containsKey(resource(url));
    }

    /** A query often holds the time. */
    private static String resource(String url) {
        return url.replaceFirst("[?#].*", "");
    }

    /** {@code body} with no items in its lists. A list of plain values inside an object is a field, such as a user's roles. */
    private static JsonNode emptied(JsonNode body, int depth) {
        if (body.isArray() && (depth == 0 || body.path(0).isObject())) {
            return JsonNodeFactory.instance.arrayNode();
        }
        if (!body.isObject() || depth == DEEPEST_LIST) {
            return body;
        }
        ObjectNode copy = Json.object();
        body.properties()
                .forEach(field -> copy.set(
                        field.getKey(),
                        body.size() == 1 && depth == 0
                                ? emptied(field.getValue(), 0)
                                : emptied(field.getValue(), depth + 1)));
        return copy;
    }
}
