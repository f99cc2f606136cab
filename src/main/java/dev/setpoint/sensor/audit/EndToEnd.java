package dev.setpoint.sensor.audit;

import static java.util.Objects.requireNonNull;

import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.syntax.Journeys;
import dev.setpoint.sensor.syntax.Remark;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads the project's Playwright tests. Running them is for its checks. */
public final class EndToEnd implements Auditor {
    private static final Map<String, String> LEADS = Map.of(
            Journeys.HARD_WAIT, "Wait for what the user would see, as in await expect(locator).toHaveText(...).",
            Journeys.CLASS_SELECTOR, "Find it as a user does, with getByRole or getByLabel.",
            Journeys.PRESENCE_ONLY,
                    "Assert what the title promises, with toHaveText, toHaveValue, toHaveCount or toHaveURL.",
            Journeys.NO_ERROR_PATH,
                    "Make a request fail with page.route, and assert that the error is shown and can be recovered from.",
            Journeys.NO_EMPTY_PATH, "Start with no data, or answer a request with [], and assert what the page says.");

    @Override
    public String skill() {
        return "e2e-test";
    }

    @Override
    public SkillReading audit(Subject subject) throws IOException {
        Journeys journeys = new Journeys();
        Handwritten.of(
                        subject,
                        path -> path.matches(".*\\.[cm]?[jt]sx?")
                                && (TestFiles.holds(path) || path.matches("(.*[/.])?(e2e|playwright)[^/]*[/.].*")))
                .forEach(journeys::read);
        return journeys.anyTest()
                ? SkillReading.measured(
                        skill(),
                        "The Playwright tests were read, and not run.",
                        journeys.remarks().stream()
                                .map(found -> new Defect(
                                        skill(),
                                        found.kind(),
                                        found.message(),
                                        Defect.Place.inFile(found.file(), found.line()),
                                        lead(found)))
                                .toList())
                : SkillReading.notApplicable(skill(), "There is no Playwright test.");
    }

    /** Whether the project has Playwright's test runner. */
    public static boolean possible(Project project) throws IOException {
        for (String manifest : project.named("", "package.json"::equals)) {
            if (project.text(manifest).contains("\"@playwright/test\"")) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is a gap in the whole suite, which no one change is to blame for. */
    public static boolean ofTheSuite(Defect defect) {
        return List.of(Journeys.NO_ERROR_PATH, Journeys.NO_EMPTY_PATH).contains(defect.rule());
    }

    public static String lead(Remark found) {
        return requireNonNull(LEADS.get(found.kind()));
    }
}
