package dev.setpoint.sensor.audit;

import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.Recipe;
import dev.setpoint.sensor.runner.Project;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How a project's app is started and looked at.
 *
 * @param command starts the app; empty to recognise one
 * @param folder where the app is, relative to the repository's root; empty to look for it
 * @param patience how long the app may take to answer
 * @param pages the paths that are audited; none for the front page
 * @param tokens the design token files; none to look for them
 */
public record Rig(
        String command,
        String folder,
        Duration patience,
        List<String> pages,
        List<String> tokens,
        Budgets budgets,
        Browser.Options browser) {

    /** {@code kilobytes} are of a page's code, compressed. With a {@code lighthouse} score of 0, Lighthouse isn't run. */
    public record Budgets(Duration paint, double shift, Duration interaction, int kilobytes, double lighthouse) {}

    /** Whether the project has a design system. */
    public boolean hasTokens(Project project) throws IOException {
        return !tokens.isEmpty() || !DesignTokens.recognised(project, "").isEmpty();
    }

    /** How to serve the app of a tree, if it has one at or just below {@code from}. */
    public Optional<Recipe> recipe(Project project, String from) throws IOException {
        return Recipe.find(project, folder.isEmpty() ? from : Project.join("", folder), command);
    }
}
