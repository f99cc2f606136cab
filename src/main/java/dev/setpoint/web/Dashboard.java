package dev.setpoint.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.language.Language;
import dev.setpoint.report.Dossier;
import dev.setpoint.report.HtmlReport;
import dev.setpoint.service.Archive;
import dev.setpoint.service.Errands;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Turns;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The dashboard's server, and what each of its addresses does. */
public final class Dashboard implements AutoCloseable {
    private static final int MOST_WATCHED = 8;
    private static final int LONGEST_DIFF = 500_000;

    private final Host host;
    private final Archive archive;
    private final Register register;
    private final Errands errands;
    private final HttpServer server;
    private final Gate gate;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<RunFolder, Watch> watches = new LinkedHashMap<>();

    /** Starts listening on loopback; if {@code port} is 0, on any free one. */
    public Dashboard(Host host, int port, Errands errands) throws IOException {
        this.host = host;
        this.archive = new Archive(host);
        this.register = new Register(archive);
        this.errands = errands;
        // Otherwise a small event waits for the one before it to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            this.server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (BindException e) {
            throw Reason.USAGE.halt(
                    "Port " + port + " can't be used (" + e.getMessage() + "). Name another, or leave out --port.");
        }
        this.gate = new Gate(server.getAddress().getPort());
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    /** Whoever has it can see every run, and act on it. */
    public String address() {
        return gate.address();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Optional<String> path = gate.admit(exchange);
            if (path.isEmpty()) {
                new Content("text/plain", "Refused. Open the address that `setpoint ui` printed.\n".getBytes(UTF_8))
                        .send(exchange, 403);
                return;
            }
            Map<String, String> query = query(exchange);
            Language language = Language.named(query.getOrDefault("lang", "")).orElse(Language.ENGLISH);
            String route = exchange.getRequestMethod() + " " + path.get();
            if (route.equals("GET events")) {
                String run = query.getOrDefault("run", "");
                new Feed(exchange).follow(() -> stamp(run), () -> panels(run, language), this::runs);
                return;
            }
            Optional<Content> content;
            int status;
            try {
                content = answer(route, query, language, exchange);
                status = content.isPresent() ? 200 : 404;
            } catch (Halt | IOException | UncheckedIOException e) {
                content = Optional.of(Content.message(trouble(e, language)));
                status = 409;
            }
            content.orElse(Content.message("There is nothing here.")).send(exchange, status);
        }
    }

    private Optional<Content> answer(String route, Map<String, String> query, Language language, HttpExchange exchange)
            throws IOException {
        String run = query.getOrDefault("run", "");
        String key = query.getOrDefault("key", "");
        return Optional.ofNullable(
                switch (route) {
                    case "GET panels" ->
                        new Content(
                                "application/json",
                                Feed.whole(() -> panels(run, language), this::runs)
                                        .getBytes(UTF_8));
                    case "GET turn" -> Content.json(watch(run).turn(key, language));
                    case "GET diff" -> Content.json(Map.of("diff", diff(watch(run), key)));
                    case "GET screenshot" -> new Content("image/png", Screenshots.read(archive.locate(run), key));
                    case "GET report" ->
                        new Content(
                                "application/octet-stream",
                                HtmlReport.of(Dossier.of(archive.find(run), host, language))
                                        .getBytes(UTF_8));
                    case "POST action" ->
                        Content.json(act(watch(run), Action.read(exchange.getRequestBody()), language));
                    default ->
                        route.startsWith("GET ") ? Assets.at(route.substring(4)).orElse(null) : null;
                });
    }

    private Map<String, String> runs() throws IOException {
        return Map.of("runs", Json.text(register.runs()));
    }

    private String stamp(String run) {
        try {
            return Disk.stamp(archive.locate(run).journal());
        } catch (Halt | IOException gone) {
            return "";
        }
    }

    private Map<String, String> panels(String run, Language language) {
        if (run.isEmpty()) {
            return Map.of();
        }
        try {
            Map<String, String> panels = watch(run).panels(language);
            panels.put("trouble", "null");
            return panels;
        } catch (Halt | IOException | UncheckedIOException e) {
            return Map.of("trouble", Json.text(trouble(e, language)));
        }
    }

    /** What the turn of that key changed; with no key, what the run has. */
    private String diff(Watch watch, String key) throws IOException {
        RunState run = watch.run();
        Optional<Note.Turn> turn = run.turn(key + Turns.NOTE);
        String from = turn.map(known -> known.from().tree())
                .orElse(run.request().start().tree());
        String to = turn.map(Note.Turn::tree).orElse(run.work());
        return to.isEmpty()
                ? ""
                : Words.head(
                        Output.printable(
                                new String(archive.store(run).diff(from, to, List.of("--patch"), List.of()), UTF_8)),
                        LONGEST_DIFF);
    }

    /** One at a time, so that a second click finds the run as the first left it. */
    private Errands.Receipt act(Watch watch, Action action, Language language) throws IOException {
        synchronized (errands) {
            RunState run = watch.run();
            Errands.Receipt receipt = errands.send(run, action.command(run));
            return new Errands.Receipt(receipt.run(), language.translate(receipt.message()));
        }
    }

    private Watch watch(String run) throws IOException {
        RunFolder folder = archive.locate(run);
        synchronized (watches) {
            Watch known = requireNonNullElse(watches.remove(folder), new Watch(folder));
            watches.put(folder, known);
            if (watches.size() > MOST_WATCHED) {
                watches.remove(watches.keySet().iterator().next());
            }
            return known;
        }
    }

    private static String trouble(Exception failure, Language language) {
        return language.translate((failure instanceof Halt halt ? halt.stop() : Disk.trouble(failure)).message());
    }

    private static Map<String, String> query(HttpExchange exchange) {
        return Stream.of(requireNonNullElse(exchange.getRequestURI().getRawQuery(), "")
                        .split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(
                        pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8), (first, second) -> first));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
