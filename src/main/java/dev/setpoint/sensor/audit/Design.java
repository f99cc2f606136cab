package dev.setpoint.sensor.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.browser.Tab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be measured of a design: its tokens, its widths, its feedback and states, and whether it runs cleanly. */
final class Design extends PageAuditor {
    static final String OF_PAGES = "frontend-design";
    static final String OF_COMPONENTS = "component-gen";

    private static final List<Integer> WIDTHS = List.of(375, 768, Tab.WIDE);

    private final String skill;
    private @Nullable DesignTokens tokens;

    Design(String skill) {
        this.skill = skill;
    }

    @Override
    public String skill() {
        return skill;
    }

    @Override
    String inspect(Site site, Visit visit, List<Defect> found) throws IOException {
        tokens = tokens == null ? site.tokens() : tokens;
        String heldTo = visit.ask("tokens", "adopt", tokens).asText();
        for (int width : WIDTHS) {
            visit.tab().resize(width);
            List<Visit.Sighting> sightings = new ArrayList<>(visit.sight("layout", "overflow"));
            sightings.addAll(visit.sight("tokens", "strays"));
            if (width == Tab.WIDE) {
                sightings.addAll(feedback(visit));
                visit.problems().stream().map(Design::sighting).forEach(sightings::add);
            }
            visit.report(skill, String.valueOf(width), sightings).stream()
                    .map(defect -> starved(site, visit, defect) ? defect.doubted() : defect)
                    .forEach(found::add);
        }
        return heldTo + " Widths of 375, 768 and 1440 px; hover, focus and active feedback; the console. "
                + new States(skill, site.browser(), visit).force(found);
    }

    /** Whether a defect may only follow from a request that had no server. A bundler answers any such with its page. */
    private static boolean starved(Site site, Visit visit, Defect defect) {
        List<String> unanswered = visit.responses().stream()
                .filter(response ->
                        site.frontOnly() && response.request().resourceType().matches("fetch|xhr"))
                .filter(response -> !response.ok()
                        || response.headers().getOrDefault("content-type", "").contains("html"))
                .map(response -> visit.tab().local(response.url()).replaceFirst("\\?.*", ""))
                .toList();
        return defect.rule().equals(Words.label(Tab.Problem.Kind.CONSOLE_ERROR))
                ? !unanswered.isEmpty() || !visit.tab().blocked().isEmpty()
                : defect.rule().equals(Words.label(Tab.Problem.Kind.FAILED_REQUEST))
                        && unanswered.stream().anyMatch(path -> defect.message().contains(" " + path + " "));
    }

    /** The states are forced, not acted out, so that nothing is clicked. */
    private static List<Visit.Sighting> feedback(Visit visit) throws IOException {
        if (!visit.ask("layout", "controls").asBoolean()) {
            return visit.sight("layout", "unresponsive");
        }
        CDPSession devtools =
                visit.tab().page().context().newCDPSession(visit.tab().page());
        devtools.send("DOM.enable");
        devtools.send("CSS.enable");
        JsonElement root =
                devtools.send("DOM.getDocument").getAsJsonObject("root").get("nodeId");
        List<JsonElement> nodes = devtools.send(
                        "DOM.querySelectorAll", message("{nodeId: " + root + ", selector: '[data-setpoint-control]'}"))
                .getAsJsonArray("nodeIds")
                .asList();
        for (String state : List.of("hover", "active")) {
            for (JsonElement node : nodes) {
                devtools.send(
                        "CSS.forcePseudoState",
                        message("{nodeId: " + node + ", forcedPseudoClasses: [hover, " + state + "]}"));
            }
            visit.ask("layout", "observe", state);
        }
        devtools.send("CSS.disable");
        devtools.detach();
        // A script, or a rule on an ancestor, answers only to the real pointer.
        for (JsonNode index : visit.ask("layout", "unmoved")) {
            JsonNode point = visit.ask("layout", "approach", index);
            visit.tab()
                    .page()
                    .mouse()
                    .move(point.path("x").asDouble(), point.path("y").asDouble());
            visit.ask("layout", "pointedAt", index);
            visit.tab().page().mouse().move(0, 0);
        }
        return visit.sight("layout", "unresponsive");
    }

    private static JsonObject message(String json) {
        return JsonParser.parseString(json).getAsJsonObject();
    }

    private static Visit.Sighting sighting(Tab.Problem problem) {
        return new Visit.Sighting(
                Words.label(problem.kind()),
                problem.message(),
                "html",
                switch (problem.kind()) {
                    case CONSOLE_ERROR ->
                        "Mend what logs this as the page loads"
                                + (problem.source().isEmpty() ? "." : ", at " + problem.source() + ".");
                    case FAILED_REQUEST -> "Serve " + problem.source() + ", or correct or remove the reference to it.";
                });
    }
}
