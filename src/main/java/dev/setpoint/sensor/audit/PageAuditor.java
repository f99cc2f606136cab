package dev.setpoint.sensor.audit;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.browser.UnavailableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A sensor that looks at each of the running app's pages. */
abstract class PageAuditor implements Auditor {

    /** Adds a page's defects to {@code found}, and says in a sentence what was measured. */
    abstract String inspect(Site site, Visit visit, List<Defect> found) throws IOException;

    @Override
    public final boolean browses() {
        return true;
    }

    @Override
    public final SkillReading audit(Subject subject) throws IOException {
        if (subject.site().isEmpty()) {
            return SkillReading.notRun(
                    skill(),
                    "No web app was found: no Vite or Next project, and no static index.html.",
                    "Name its folder or its URL, or set `app_command` in setpoint.toml.");
        }
        Site site = subject.site().get();
        List<Defect> found = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        List<String> seen = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        Set<String> troubles = new LinkedHashSet<>();
        Set<String> blocked = new TreeSet<>();
        for (String page : site.pages()) {
            try {
                Visit visit = site.visit(page);
                notes.add(visit.path() + ": "
                        + site.browser().within(() -> {
                            // A tab behind another gets its frames late.
                            visit.tab().page().bringToFront();
                            return inspect(site, visit, found);
                        }));
                seen.add(visit.path());
                blocked.addAll(visit.tab().blocked());
            } catch (UnavailableException e) {
                site.suffered(e);
                if (e.pageMissing()) {
                    absent.add(page);
                }
                troubles.add(e.getMessage());
            }
        }
        if (!blocked.isEmpty()) {
            notes.add(
                    "Requests to " + Words.some(blocked) + " were blocked. To let them through, pass --allow-origin.");
        }
        return new SkillReading(
                skill(),
                troubles.isEmpty() ? SkillReading.Status.MEASURED : SkillReading.Status.NOT_RUN,
                Stream.concat(troubles.stream(), notes.stream()).collect(joining("\n")),
                found,
                seen,
                absent);
    }
}
