package dev.setpoint.sensor.audit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.Route;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.Tab;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;

/** Core Web Vitals and the weight of the code, against budgets. A time counts only if it is over budget twice. */
final class Performance extends PageAuditor {
    /** Starts the rule of each defect. */
    static final String OVER_BUDGET = "budget-";

    private static final int MOST_CLICKED = 8;

    @Override
    public String skill() {
        return "perf-audit";
    }

    @Override
    String inspect(Site site, Visit visit, List<Defect> found) throws IOException {
        Rig.Budgets budgets = site.rig().budgets();
        List<Visit.Sighting> over = new ArrayList<>();
        String figures = String.join(
                ", ",
                paint(site.browser(), visit, budgets.paint().toMillis(), over),
                shift(visit, budgets.shift(), over),
                weight(visit, budgets.kilobytes(), over));
        found.addAll(visit.report(skill(), "load", over));
        if (budgets.lighthouse() > 0) {
            figures += ", " + lighthouse(site, visit, found);
        }
        // Clicking changes the page, so the tab is of no more use to anyone.
        try (var _ = visit.tab()) {
            return figures + ", " + interaction(visit, budgets.interaction().toMillis(), found) + ".";
        }
    }

    private static String paint(Browser browser, Visit visit, long budget, List<Visit.Sighting> over)
            throws IOException {
        JsonNode paint = visit.vitals().path("paint");
        if (!paint.has("millis")) {
            return "no LCP, as nothing was painted";
        }
        long millis = paint.path("millis").asLong();
        if (millis > budget) {
            try (Tab again = browser.open(visit.path())) {
                millis = Math.min(
                        millis, visit.beside(again).vitals().at("/paint/millis").asLong(millis));
            }
        }
        if (millis > budget) {
            over.add(
                    new Visit.Sighting(
                            OVER_BUDGET + "lcp",
                            "The largest contentful paint came after " + millis + " ms; the budget is " + budget
                                    + " ms.",
                            paint.path("selector").asText(),
                            "Put this element in the first HTML, preload what it needs, and defer the scripts that run before it."));
        }
        return "LCP " + millis + " ms";
    }

    private static String shift(Visit visit, double budget, List<Visit.Sighting> over) {
        JsonNode shift = visit.vitals().path("shift");
        String score = String.format(Locale.ROOT, "%.3f", shift.path("score").asDouble());
        if (shift.path("score").asDouble() > budget) {
            over.add(
                    new Visit.Sighting(
                            OVER_BUDGET + "cls",
                            "The layout shifted by " + score + " as the page loaded; the budget is " + budget + ".",
                            shift.path("selector").asText(),
                            "This element moved most. Reserve room for what appears above it, with a height or an aspect-ratio."));
        }
        return "CLS " + score;
    }

    private static String weight(Visit visit, int budget, List<Visit.Sighting> over) throws IOException {
        Map<String, Integer> sizes = new HashMap<>();
        for (Response response : visit.responses()) {
            if (response.url().matches(".*(/@vite/client|/_next/static/development/.*)")) {
                return "no bundle size, as this is a development server";
            }
            if (response.ok() && response.request().resourceType().matches("script|stylesheet|document")) {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (OutputStream packer = new GZIPOutputStream(packed)) {
                    packer.write(visit.tab().body(response));
                }
                sizes.put(response.url(), packed.size());
            }
        }
        long kilobytes =
                Math.round(sizes.values().stream().mapToLong(size -> size).sum() / 1000.0);
        if (kilobytes > budget) {
            over.add(new Visit.Sighting(
                    OVER_BUDGET + "bundle",
                    "The bundle size is " + kilobytes + " kB gzipped; the budget is " + budget + " kB.",
                    "html",
                    "Load later, with import(), what the first screen doesn't need. The largest: "
                            + sizes.entrySet().stream()
                                    .sorted(Map.Entry.<String, Integer>comparingByValue()
                                            .reversed())
                                    .limit(3)
                                    .map(file -> file.getKey() + " (" + Math.round(file.getValue() / 1000.0) + " kB)")
                                    .collect(joining(", "))
                            + "."));
        }
        return "bundle " + kilobytes + " kB gzipped";
    }

    private String lighthouse(Site site, Visit visit, List<Defect> found) throws IOException {
        long score = Math.round(100 * site.lighthouse(visit));
        long least = Math.round(100 * site.rig().budgets().lighthouse());
        if (score < least) {
            found.addAll(
                    visit.report(
                            skill(),
                            "lighthouse",
                            List.of(
                                    new Visit.Sighting(
                                            OVER_BUDGET + "lighthouse",
                                            "Lighthouse scores the page's performance " + score + "; the budget is "
                                                    + least + ".",
                                            "html",
                                            "It simulates a slow phone. Start with the largest scripts and images, and whatever blocks the first paint."))));
        }
        return "Lighthouse " + score;
    }

    /** Clicks one control of each kind, with the page cut off from its server so that no click changes anything there. */
    private String interaction(Visit visit, long budget, List<Defect> found) throws IOException {
        int controls = visit.ask("clicks", "seal", MOST_CLICKED).asInt();
        if (controls == 0) {
            return "nothing to click";
        }
        visit.tab().page().route("**", Route::abort);
        long slowest = 0;
        for (int index = 0; index < controls; index++) {
            Optional<JsonNode> click = click(visit, index);
            // With little script behind it, a late frame is the machine's doing.
            Predicate<JsonNode> slow = timing -> timing.path("millis").asLong() > budget
                    && timing.path("script").asLong() > budget / 2;
            if (click.filter(slow).isPresent()) {
                JsonNode first = click.get();
                click = click(visit, index)
                        .filter(second -> second.path("millis").asLong()
                                < first.path("millis").asLong())
                        .or(() -> Optional.of(first));
            }
            long millis = click.map(timing -> timing.path("millis").asLong()).orElse(0L);
            slowest = Math.max(slowest, millis);
            if (click.filter(slow).isPresent()) {
                found.addAll(
                        visit.report(
                                skill(),
                                "click-" + index,
                                List.of(
                                        new Visit.Sighting(
                                                OVER_BUDGET + "interaction",
                                                "The interaction latency of a click is " + millis
                                                        + " ms; the budget is " + budget + " ms.",
                                                click.get().path("selector").asText(),
                                                "Its handlers block the page. Paint first, then do the work in slices or in a worker."))));
            }
        }
        visit.ask("clicks", "restore");
        return "slowest of " + Words.count(controls, "click") + " " + (slowest == 0 ? "under 16" : slowest) + " ms";
    }

    /** Nothing if the control has gone, or is covered. */
    private static Optional<JsonNode> click(Visit visit, int index) throws IOException {
        JsonNode point = visit.ask("clicks", "aim", index);
        if (!point.has("x")) {
            return Optional.empty();
        }
        Page page = visit.tab().page();
        page.mouse().click(point.path("x").asDouble(), point.path("y").asDouble());
        return Optional.of(visit.ask("clicks", "timing", index));
    }
}
