package dev.setpoint.sensor.browser;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonElement;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.ServiceWorkerPolicy;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's Chrome or Chromium, headless, with a fresh profile. It reaches one site. Use it from one thread at a time. */
public final class Browser implements AutoCloseable {
    private static final List<String> PROGRAMS =
            List.of("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome");
    private static final List<String> APPLICATIONS = List.of(
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            "/Applications/Chromium.app/Contents/MacOS/Chromium");

    private static final Pattern ORIGIN = Pattern.compile(
            "(?i)(?:http|ws)(s?)://(?:[^/?#@]*@)?([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d+))?(?:[/?#].*)?");

    /** This list replaces Playwright's. The first two draw an address bar that nobody sees, for a fifth of an audit's time. */
    private static final String UNWANTED =
            "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay,Translate,OptimizationHints,"
                    + "MediaRouter,DialMediaRouteProvider,NetworkTimeServiceQuerying,HttpsUpgrades,PaintHolding,"
                    + "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose";

    /**
     * How it is run.
     *
     * @param program the browser; empty to look for one
     * @param origins what pages may load from besides the site itself
     * @param login a Playwright storage state file; empty for none
     * @param patience how long a page may take to settle
     * @param confined whether Chromium's own sandbox is required
     */
    public record Options(String program, List<String> origins, String login, Duration patience, boolean confined) {
        /** Chromium refuses to use its sandbox as root. */
        public boolean ownSandbox() {
            return confined && !"root".equals(System.getProperty("user.name"));
        }
    }

    private final Playwright driver;
    private final BrowserContext context;
    private final URI site;
    private final Options options;
    private final Watchdog watchdog;
    private final Path litter;

    private Browser(
            Playwright driver, BrowserContext context, URI site, Options options, Watchdog watchdog, Path litter) {
        this.litter = litter;
        this.driver = driver;
        this.context = context;
        this.site = site;
        this.options = options;
        this.watchdog = watchdog;
    }

    /** The browser's program. Throws, with the install line, if it or Node.js is missing. */
    public static Path find(Host host, Options options) throws UnavailableException {
        String named = options.program();
        Path program = (named.isEmpty() ? Stream.concat(PROGRAMS.stream(), APPLICATIONS.stream()) : Stream.of(named))
                .flatMap(name -> name.contains("/") ? Stream.of(host.typed(name)) : host.which(name).stream())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> UnavailableException.ofMachine((named.isEmpty()
                                ? "No Chrome or Chromium was found."
                                : "The browser " + named + " was not found.")
                        + " Install one (`apt install chromium`, `brew install --cask google-chrome`), or name it as `browser` in "
                        + host.settingsFile() + "."));
        node(host);
        return program;
    }

    private static Path node(Host host) throws UnavailableException {
        return host.which("node")
                .orElseThrow(
                        () -> UnavailableException.ofMachine(
                                "Node.js, which drives the browser, was not found. Install version 20 or later (`brew install node`, or from nodejs.org)."));
    }

    public static Browser open(Host host, URI site, Options options, BooleanSupplier cancelled) throws IOException {
        Path program = find(host, options);
        Path login = options.login().isEmpty() ? null : host.typed(options.login());
        if (login != null && !Json.lenient(Disk.text(login)).isObject()) {
            throw UnavailableException.ofMachine(login + " is not a saved login. " + Tab.HOW_TO_LOG_IN);
        }
        Map<String, String> environment = host.detached();
        environment.keySet().removeIf(Secrets::named);
        List<String> flags = flags(site, options);
        Playwright driver = drive(host);
        // Chromium is killed at the end, and so doesn't remove its own temporary files.
        Path litter = Files.createTempDirectory("setpoint");
        environment.put("TMPDIR", litter.toString());
        try {
            com.microsoft.playwright.Browser chromium = driver.chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program)
                            .setEnv(environment)
                            .setChromiumSandbox(options.ownSandbox())
                            .setArgs(flags)
                            .setTimeout(60_000));
            var fresh = new com.microsoft.playwright.Browser.NewContextOptions()
                    .setViewportSize(Tab.WIDE, Tab.HEIGHT)
                    .setAcceptDownloads(false)
                    .setServiceWorkers(ServiceWorkerPolicy.BLOCK);
            BrowserContext context = chromium.newContext(login == null ? fresh : fresh.setStorageStatePath(login));
            context.setDefaultTimeout((double) options.patience().toMillis());
            context.addInitScript(Tab.script(Browser.class, "watch.js"));
            return new Browser(driver, context, site, options, new Watchdog(process(chromium), cancelled), litter);
        } catch (PlaywrightException e) {
            driver.close();
            Disk.delete(litter);
            throw UnavailableException.ofMachine(program + " did not start: " + Tab.cause(e)
                    + (String.valueOf(e.getMessage()).contains("sandboxing failed")
                            ? " Its sandbox can't run here: allow unprivileged user namespaces, or pass --no-sandbox."
                            : " Check that it runs with --headless, or name another as `browser`."));
        }
    }

    private static Playwright drive(Host host) throws UnavailableException {
        Path node = node(host);
        try {
            return Playwright.create(new Playwright.CreateOptions()
                    .setEnv(Map.of(
                            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1", "PLAYWRIGHT_NODEJS_PATH", node.toString())));
        } catch (RuntimeException e) {
            throw UnavailableException.ofMachine(
                    "Playwright did not start on " + node + ": " + Tab.cause(e) + " It needs Node.js 26 or later.");
        }
    }

    /** No other host or port resolves, which holds for redirects, workers and WebSockets too. */
    public static List<String> flags(URI site, Options options) {
        String reachable = reachable(site, options).stream()
                .map(place -> "MAP " + place + " " + place + ", ")
                .collect(joining());
        return List.of(
                "--host-resolver-rules=" + reachable + "MAP * ~NOTFOUND",
                "--no-proxy-server",
                "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
                "--disable-quic",
                "--disable-gpu",
                "--disable-features=" + UNWANTED);
    }

    private static Set<String> reachable(URI site, Options options) {
        Set<String> places = new LinkedHashSet<>(List.of(place(site.toString())));
        for (String origin : options.origins()) {
            String place = place(origin.contains("://") ? origin : "https://" + origin);
            if (place.isEmpty()) {
                throw Reason.SETTINGS.halt(
                        "\"" + origin + "\" is no origin. Write it in `app_origins` like https://fonts.example.com.");
            }
            places.add(place);
        }
        return places;
    }

    /** A URL's host and port; empty if it has none, as a data URL doesn't. */
    static String place(String url) {
        Matcher parts = ORIGIN.matcher(url);
        return !parts.matches()
                ? ""
                : parts.group(2).toLowerCase(Locale.ROOT) + ":"
                        + requireNonNullElse(parts.group(3), parts.group(1).isEmpty() ? "80" : "443");
    }

    private static Optional<ProcessHandle> process(com.microsoft.playwright.Browser chromium) {
        return chromium
                .newBrowserCDPSession()
                .send("SystemInfo.getProcessInfo")
                .getAsJsonArray("processInfo")
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .filter(process -> process.get("type").getAsString().equals("browser"))
                // Behind a wrapper with its own process namespace, that number would be a stranger's.
                .flatMap(process -> ProcessHandle.current()
                        .descendants()
                        .filter(ours -> ours.pid() == process.get("id").getAsLong()))
                .findFirst();
    }

    /** A new tab, on a page of the site that has settled. {@code path} is resolved against the site's address. */
    public Tab open(String path) throws IOException {
        Tab tab = blank();
        tab.go(path);
        return tab;
    }

    /** A new tab on no page, for a caller that intercepts requests before it {@linkplain Tab#go goes} anywhere. */
    public Tab blank() throws IOException {
        return within(() -> new Tab(this, context.newPage(), site, reachable(site, options), options.patience()));
    }

    /**
     * Does some work with the browser. A page that is stuck in a loop would block that for ever, so after a while the
     * browser is ended. Whatever Playwright throws becomes an {@link UnavailableException}.
     */
    public <T> T within(Crew.Work<T> work) throws IOException {
        return watchdog.guard(options.patience().multipliedBy(6), work);
    }

    <T> T within(Duration limit, Crew.Work<T> work) throws IOException {
        return watchdog.guard(limit, work);
    }

    @Override
    public void close() throws IOException {
        watchdog.close();
        driver.close();
        Disk.delete(litter);
    }
}
