package dev.setpoint.sensor.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Response;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.Tab;
import dev.setpoint.sensor.browser.UnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A page that has settled, with Setpoint's probes in it. */
final class Visit {
    private final Tab tab;
    private final String path;
    private final Path evidence;
    private final Set<String> loaded = new HashSet<>();
    private final List<Tab.Problem> problems;
    private final List<Response> responses;
    private final JsonNode vitals;

    /** Something wrong with an element. */
    record Sighting(String rule, String message, String selector, String lead) {}

    Visit(Tab tab, Path evidence) throws IOException {
        this.tab = tab;
        this.path = tab.local(tab.page().url());
        this.evidence = evidence;
        // Taken now, before any probe disturbs them.
        this.problems = tab.problems();
        this.responses = tab.responses();
        this.vitals = ask("page", "vitals");
    }

    static Visit to(Browser browser, String page, Path evidence) throws IOException {
        Tab tab = browser.blank();
        try {
            tab.go(page);
            return browser.within(() -> new Visit(tab, evidence));
        } catch (UnavailableException e) {
            tab.close();
            throw e;
        }
    }

    /** What another tab now shows. */
    Visit beside(Tab other) throws IOException {
        return new Visit(other, evidence);
    }

    Tab tab() {
        return tab;
    }

    String path() {
        return path;
    }

    List<Tab.Problem> problems() {
        return problems;
    }

    List<Response> responses() {
        return responses;
    }

    JsonNode vitals() {
        return vitals;
    }

    /** Calls a function of one of the scripts beside this class. Each is a function of {@code page.js}'s exports. */
    JsonNode ask(String probe, String function, Object... arguments) throws IOException {
        StringBuilder call = new StringBuilder("async (given) => { const probes = window.__setpoint;\n");
        for (String needed : List.of("page", probe)) {
            if (loaded.add(needed)) {
                call.append("probes.").append(needed).append(" = (\n").append(Tab.script(Visit.class, needed + ".js"));
                call.append("\n)(probes.page);\n");
            }
        }
        // Old libraries change how JSON.stringify writes arrays, so the answer is left to Playwright.
        call.append("return probes.").append(probe).append('.').append(function).append("(...JSON.parse(given)); }");
        Object answer = tab.page().evaluate(call.toString(), Json.text(List.of(arguments)));
        return answer == null ? Json.object() : Json.tree(answer);
    }

    List<Sighting> sight(String probe, String function, Object... arguments) throws IOException {
        return ask(probe, function, arguments)
                .valueStream()
                .map(found -> Json.value(found, Sighting.class))
                .toList();
    }

    /** The sightings as a skill's defects, with one screenshot in which their elements are outlined. */
    List<Defect> report(String skill, String view, List<Sighting> sightings) throws IOException {
        if (sightings.isEmpty()) {
            return List.of();
        }
        ask(
                "page",
                "mark",
                sightings.stream().map(Sighting::selector).distinct().toList());
        Path shot = tab.screenshot(evidence.resolve(
                skill + "-" + view + "-" + Json.hash(List.of(path)).substring(0, 6) + ".png"));
        ask("page", "unmark");
        return sightings.stream()
                .map(seen -> new Defect(
                        skill,
                        seen.rule(),
                        Words.line(tab.local(seen.message()), 400),
                        Defect.Place.onPage(path, seen.selector(), shot.toString()),
                        Words.line(tab.local(seen.lead()), 600)))
                .toList();
    }
}
