package dev.setpoint.sensor.audit;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.browser.App;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.Recipe;
import dev.setpoint.sensor.browser.UnavailableException;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Pool;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The app that is audited, and a browser on it. Each starts when it is first needed, and a page is loaded once for all. */
final class Site implements AutoCloseable {
    private final Pool pool;
    private final Project project;
    private final Recipe recipe;
    private final @Nullable URI url;
    private final Rig rig;
    private final Path evidence;
    private final Map<String, UnavailableException> refusals = new HashMap<>();
    private final Map<String, Visit> visits = new HashMap<>();
    private @Nullable App app;
    private @Nullable Browser browser;
    private @Nullable UnavailableException down;
    private String health = "";
    private boolean broken;

    Site(Pool pool, Project project, Recipe recipe, @Nullable URI url, Rig rig, Path evidence) {
        this.pool = pool;
        this.project = project;
        this.recipe = recipe;
        this.url = url;
        this.rig = rig;
        this.evidence = evidence;
    }

    Rig rig() {
        return rig;
    }

    /** Whether Setpoint chose how to serve it, and so started no back end. */
    boolean frontOnly() {
        return url == null && rig.command().isEmpty();
    }

    List<String> pages() {
        return url != null ? List.of("") : rig.pages().isEmpty() ? List.of("/") : rig.pages();
    }

    DesignTokens tokens() throws IOException {
        return DesignTokens.find(pool, project, recipe.folder(), rig.tokens());
    }

    double lighthouse(Visit visit) throws IOException {
        URI page =
                url == null ? requireNonNull(app).address().resolve(visit.path().replace("|", "%7C")) : url;
        return Lighthouse.score(pool, project, recipe.folder(), page, rig.browser());
    }

    Browser browser() throws IOException {
        if (down != null) {
            throw down;
        }
        if (browser == null) {
            try {
                // Without a browser there is no point in building the app.
                Browser.find(pool.store().host(), rig.browser());
                browser =
                        Browser.open(pool.store().host(), url == null ? start() : url, rig.browser(), pool::cancelled);
            } catch (UnavailableException e) {
                down = e;
                throw e;
            }
        }
        return browser;
    }

    private URI start() throws IOException {
        try {
            app = App.start(pool, project.tree(), recipe, rig.patience(), evidence.resolve("app.log"));
        } catch (UnavailableException e) {
            health = "down. " + Words.line(e.getMessage(), 300);
            throw e;
        }
        health = "healthy, served from " + recipe.name();
        return app.address();
    }

    /** The page as it was when it settled. A page that could not be opened is not tried again. */
    Visit visit(String page) throws IOException {
        if (refusals.containsKey(page)) {
            throw refusals.get(page);
        }
        Visit visit = visits.get(page);
        if (visit == null || visit.tab().page().isClosed()) {
            try {
                visit = Visit.to(browser(), page, evidence);
            } catch (UnavailableException e) {
                refusals.put(page, e);
                throw e;
            }
            visits.put(page, visit);
        }
        return visit;
    }

    void suffered(UnavailableException trouble) {
        broken |= trouble.appsFault();
    }

    String health() {
        return health;
    }

    boolean broken() {
        return broken;
    }

    @Override
    public void close() throws IOException {
        try (var _ = app) {
            if (browser != null) {
                browser.close();
            }
        }
    }
}
