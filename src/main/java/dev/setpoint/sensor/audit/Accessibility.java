package dev.setpoint.sensor.audit;

import com.microsoft.playwright.Frame;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.browser.Tab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** WCAG 2.1 AA: what axe-core can tell from the page, and what only using the keyboard shows. */
final class Accessibility extends PageAuditor {
    private static final int MOST_STOPS = 150;

    @Override
    public String skill() {
        return "a11y-audit";
    }

    @Override
    String inspect(Site site, Visit visit, List<Defect> found) throws IOException {
        String axe = Tab.script(Accessibility.class, "/axe.min.js");
        for (Frame frame : visit.tab().page().frames()) {
            if (!frame.url().isEmpty() && !frame.url().startsWith("chrome-error:")) {
                frame.evaluate(axe + "\n;0");
            }
        }
        List<Visit.Sighting> sightings = new ArrayList<>(visit.sight("access", "violations"));
        visit.ask("access", "begin");
        String next = "Tab";
        for (int presses = 0; presses < MOST_STOPS && !next.isEmpty(); presses++) {
            visit.tab().page().keyboard().press(next);
            next = visit.ask("access", "step").asText();
        }
        sightings.addAll(visit.sight("access", "walked"));
        int stops = visit.ask("access", "end").asInt();
        found.addAll(visit.report(skill(), "page", sightings));
        return "WCAG 2.1 AA by axe-core, and a keyboard walk of " + Words.count(stops, "stop")
                + (next.isEmpty() ? "." : ", which did not reach the end.");
    }
}
