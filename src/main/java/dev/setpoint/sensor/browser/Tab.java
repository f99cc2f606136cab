package dev.setpoint.sensor.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.options.WaitUntilState;
import dev.setpoint.control.Words;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One tab, and what has gone wrong in it since it last went to a page. */
public final class Tab implements AutoCloseable {
    public static final int WIDE = 1440;
    static final int HEIGHT = 900;
    static final String HOW_TO_LOG_IN =
            "Save one with `npx playwright codegen --save-storage login.json URL`, and pass --login login.json.";

    private static final int TALLEST_SHOT = 8000;
    /** What a page makes of an answer comes a little after it. */
    private static final Duration QUIET = Duration.ofMillis(100);

    private static final Pattern CAUSE = Pattern.compile("message='(.*)");
    private static final Pattern LOGIN_PATH = Pattern.compile("(?i)log[-_]?[io]n|sign[-_]?in|/o?auth|/sso\\b");

    /** {@code source} is a path on the site, with a line if that is known. It may be empty. */
    public record Problem(Kind kind, String message, String source) {
        public enum Kind {
            CONSOLE_ERROR,
            FAILED_REQUEST
        }
    }

    private final Browser browser;
    private final Page page;
    private final URI site;
    private final Set<String> reachable;
    private final Duration patience;
    private final Set<Request> pending = new LinkedHashSet<>();
    private final List<Response> responses = new ArrayList<>();
    private final Set<Problem> problems = new LinkedHashSet<>();
    private final Set<String> blocked = new TreeSet<>();
    private Predicate<String> held = url -> false;
    private String destination = "";
    private long lastAnswer = System.nanoTime();

    Tab(Browser browser, Page page, URI site, Set<String> reachable, Duration patience) {
        this.browser = browser;
        this.page = page;
        this.site = site;
        this.reachable = reachable;
        this.patience = patience;
        page.onRequest(this::began);
        page.onRequestFinished(pending::remove);
        page.onRequestFailed(this::failed);
        page.onResponse(this::answered);
        page.onPageError(error -> problems.add(new Problem(
                Problem.Kind.CONSOLE_ERROR,
                "Uncaught " + local(error.lines().findFirst().orElse("")),
                local(error.lines().skip(1).findFirst().orElse("")).strip().replaceFirst("^at ", ""))));
        page.onConsoleMessage(message -> {
            // The request itself is reported, or was blocked.
            if (message.type().equals("error")
                    && !message.text().matches("(?s)Failed to load resource.*|.*ERR_NAME_NOT_RESOLVED.*")) {
                problems.add(new Problem(Problem.Kind.CONSOLE_ERROR, local(message.text()), local(message.location())));
            }
        });
    }

    /** Playwright's page, for clicks, typing and the like. Call it inside {@link Browser#within}. */
    public Page page() {
        return page;
    }

    /** Goes to a page of the site, and waits until it has settled. */
    public void go(String path) throws IOException {
        String url = resolve(path);
        pending.clear();
        responses.clear();
        problems.clear();
        browser.within(patience.multipliedBy(2).plusSeconds(2), () -> {
            Response response;
            try {
                response = page.navigate(url, new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
            } catch (TimeoutError _) {
                throw unsettled("the server sent no answer");
            } catch (PlaywrightException e) {
                throw outside(destination)
                        ? elsewhere(url)
                        : String.valueOf(e.getMessage()).contains("_AUTH_")
                                ? wall(url, "it asks for a password")
                                : UnavailableException.ofApp(
                                        url + " could not be opened: " + cause(e) + " Check that it is being served.");
            }
            int status = response == null ? 200 : response.status();
            if (status == 401 || status == 403) {
                throw wall(url, "it answers HTTP " + status);
            }
            if (status >= 400) {
                String message =
                        local(url) + " answers HTTP " + status + ". Name a page that exists, as in `app_pages`.";
                throw status == 404 ? UnavailableException.ofMissingPage(message) : UnavailableException.ofApp(message);
            }
            settle();
            requireArrival(url);
            return url;
        });
    }

    private String resolve(String path) throws UnavailableException {
        try {
            String url = path.isEmpty()
                    ? site.toString()
                    : site.resolve(path.replace(" ", "%20")).toString();
            if (Browser.place(url).equals(Browser.place(site.toString()))) {
                return url;
            }
        } catch (IllegalArgumentException malformed) {
            // The same message serves.
        }
        throw UnavailableException.ofMachine("\"" + path + "\" is not a page of the app. Name a path, such as /cart.");
    }

    private void requireArrival(String url) throws UnavailableException {
        if (outside(destination)) {
            throw elsewhere(url);
        }
        boolean moved = !local(page.url()).equals(local(url))
                && !LOGIN_PATH.matcher(local(url)).find();
        boolean refused = responses.stream().anyMatch(response -> response.status() == 401);
        if ((moved && LOGIN_PATH.matcher(local(page.url())).find())
                || ((moved || refused)
                        && page.locator("input[type=password]:visible").count() > 0)) {
            throw wall(url, moved ? "it leads to " + local(page.url()) : "it asks for a password");
        }
    }

    private UnavailableException elsewhere(String url) {
        String target = destination.replaceFirst("[?#].*", "");
        return LOGIN_PATH.matcher(target).find()
                ? wall(url, "it leads to " + target)
                : UnavailableException.ofApp(local(url) + " leads to another site, " + target
                        + ", which was not opened. If that is the page, audit its URL.");
    }

    private UnavailableException wall(String url, String sign) {
        return UnavailableException.ofMachine("The page " + local(url) + " is behind a login wall: " + sign
                + ". It needs a saved login. " + HOW_TO_LOG_IN);
    }

    /** Waits until the page has loaded, has no request or short timer pending, and has stopped changing. */
    public void settle() throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        Set<String> reasons = new LinkedHashSet<>();
        while (true) {
            long asked = System.nanoTime();
            String busy = busy();
            if (busy.isEmpty() && asked - lastAnswer < QUIET.toNanos()) {
                busy = "it kept making requests";
            }
            Optional<Request> waiting = pending.stream()
                    .filter(request -> !held.test(request.url()))
                    .findFirst();
            if (busy.isEmpty() && waiting.isEmpty()) {
                return;
            }
            long left = deadline - System.nanoTime();
            if (left < patience.toNanos() / 4 && reasons.size() < 3) {
                reasons.add(waiting.map(request -> "it was still waiting for "
                                + local(request.url()).replaceFirst("\\?.*", ""))
                        .orElse(busy));
            }
            if (left <= 0) {
                throw unsettled(String.join(", and ", reasons));
            }
        }
    }

    private String busy() {
        try {
            return String.valueOf(page.evaluate("window.__setpoint.busy()"));
        } catch (PlaywrightException e) {
            if (!String.valueOf(e.getMessage()).contains("Execution context was destroyed")) {
                throw e;
            }
            return "it kept going to other pages";
        }
    }

    private UnavailableException unsettled(String why) {
        return UnavailableException.ofApp("The page never settled: after " + Words.duration(patience.toMillis()) + " "
                + why + ". Mend that, or raise `page_timeout` if it is only slow.");
    }

    /** Says that the caller keeps these requests from being answered, so that {@link #settle} doesn't wait for them. */
    public void holding(Predicate<String> urls) {
        held = urls;
    }

    public void resize(int width) {
        page.setViewportSize(width, HEIGHT);
        page.evaluate("window.__setpoint.frame()");
    }

    /** Saves the whole page as a PNG. */
    public Path screenshot(Path file) throws IOException {
        browser.within(() -> page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setClip(0, 0, 2 * WIDE, TALLEST_SHOT)
                .setPath(file)));
        return file;
    }

    /** Console errors, uncaught exceptions and failed requests. */
    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    public List<Response> responses() {
        return List.copyOf(responses);
    }

    /** Empty if the browser has not kept it. */
    public byte[] body(Response response) {
        try {
            return response.body();
        } catch (PlaywrightException gone) {
            return new byte[0];
        }
    }

    /** The other hosts that the page tried to reach. */
    public Set<String> blocked() {
        return Set.copyOf(blocked);
    }

    /** {@code text} without the site's origin, whose port differs from run to run. */
    public String local(String text) {
        return text.replace(site.getScheme() + "://" + site.getRawAuthority(), "");
    }

    private boolean outside(String url) {
        String place = Browser.place(url);
        return !place.isEmpty() && !reachable.contains(place);
    }

    private void began(Request request) {
        if (request.isNavigationRequest() && request.frame().equals(page.mainFrame())) {
            destination = request.url();
            pending.clear();
        }
        if (outside(request.url())) {
            blocked.add(Browser.place(request.url()));
        } else if (!request.resourceType().matches("eventsource|media|ping")
                && !request.url().startsWith("blob:")) {
            pending.add(request);
        }
    }

    private void answered(Response response) {
        responses.add(response);
        lastAnswer = System.nanoTime();
        // Chromium never finishes a request whose body the page doesn't read.
        if (response.request().resourceType().equals("fetch")) {
            pending.remove(response.request());
        }
        if (response.status() >= 400 && !response.url().endsWith("/favicon.ico")) {
            problem(response.request(), "answered HTTP " + response.status());
        }
    }

    private void failed(Request request) {
        pending.remove(request);
        String why = String.valueOf(request.failure());
        if (!outside(request.url()) && !why.contains("ERR_ABORTED")) {
            problem(request, "failed with " + why);
        }
    }

    private void problem(Request request, String what) {
        String path = local(request.url()).replaceFirst("\\?.*", "");
        problems.add(new Problem(Problem.Kind.FAILED_REQUEST, request.method() + " " + path + " " + what, path));
    }

    /** A script that lies beside a class. */
    public static String script(Class<?> beside, String name) throws IOException {
        try (InputStream stream = requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }

    /** One sentence from Playwright's account of a failure. */
    static String cause(RuntimeException failure) {
        String all = String.valueOf(failure.getMessage());
        Matcher message = CAUSE.matcher(all);
        return Words.line(message.find() ? message.group(1) : all, 200).replaceFirst("\\.?$", ".");
    }

    @Override
    public void close() {
        try {
            page.close();
        } catch (PlaywrightException gone) {
            // It went with the browser.
        }
    }
}
