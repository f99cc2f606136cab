package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.language.Language;
import dev.setpoint.mcp.Call;
import dev.setpoint.service.Casting;
import dev.setpoint.service.Errands;
import dev.setpoint.service.Front;
import dev.setpoint.workspace.Host;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The process's streams and signals. With {@code --json}, standard output gets JSON Lines and nothing else. */
final class Console implements Front {
    private static final Duration WIND_DOWN = Duration.ofSeconds(20);
    private static final int NARROWEST = 20;
    private static final int WIDEST = 100;

    /** JSON may hold these as they are, and a terminal would act on them. */
    private static final Pattern UNESCAPED = Pattern.compile("[\\x7F-\\x9F\\u202A-\\u202E\\u2066-\\u2069]");

    private final Host host;
    private final boolean json;
    private final PrintStream out;
    private final PrintStream err;
    private final @Nullable Call call;
    private final Style style;
    private final boolean terminal;
    private final Screen screen;
    private final @Nullable LiveView live;
    private final EventView events;
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private final AtomicBoolean interrupted;
    private @Nullable List<String> transcript;

    Console(Host host, boolean json) {
        // The launcher asks the terminal for its width, which Java can't without native code.
        int columns = Integer.getInteger("setpoint.columns", 0);
        this.terminal = columns > 0;
        boolean capable =
                terminal && !json && !host.variable("TERM").orElse("dumb").equals("dumb");
        this.host = host;
        this.json = json;
        this.out = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
        this.err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        this.call = null;
        this.interrupted = new AtomicBoolean();
        this.style = new Style(
                capable && host.variable("NO_COLOR").isEmpty(),
                terminal ? Math.clamp(columns, NARROWEST, WIDEST) : WIDEST,
                capable,
                Language.displayed());
        this.screen = new Screen(out);
        this.live = capable ? new LiveView(style) : null;
        this.events = new EventView(this);
        Runtime.getRuntime().addShutdownHook(new Thread(this::windDown));
    }

    /** For one call to the MCP server, which gets the words and the JSON lines both. */
    Console(Console process, Call call) {
        this.host = call.on(process.host);
        this.json = false;
        this.out = new PrintStream(call.out(), false, UTF_8);
        this.err = out;
        this.call = call;
        this.interrupted = process.interrupted;
        this.terminal = false;
        this.style = new Style(false, 76, false, Language.ENGLISH);
        this.screen = new Screen(out);
        this.live = null;
        this.events = new EventView(this);
    }

    /** On Ctrl-C or SIGTERM the JVM would end at once; this lets the run record its work and its ending first. */
    private void windDown() {
        if (!exitCode.isDone()) {
            interrupted.set(true);
            Runtime.getRuntime()
                    .halt(exitCode.completeOnTimeout(
                                    Outcome.CANCELLED.exitCode(), WIND_DOWN.toSeconds(), TimeUnit.SECONDS)
                            .join());
        }
    }

    void exit(int code) {
        done();
        exitCode.complete(code);
        System.exit(code);
    }

    Host host() {
        return host;
    }

    InputStream in() {
        return call == null ? System.in : call.in();
    }

    Style style() {
        return style;
    }

    boolean json() {
        return json;
    }

    /** A line for people, as it is to appear. Nothing in it can command the terminal. */
    void say(String line) {
        if (!json) {
            print(style.guarded(line));
        }
    }

    /** Setpoint's own wording, in the reader's language. */
    void tell(String wording) {
        say(style.flow(style.words(wording), 0));
    }

    /** A line for programs: {@code fields}, or a record's components, under a type. */
    void emit(String type, Object fields) {
        if (json || call != null) {
            ObjectNode line = Json.object().put("type", type);
            line.setAll((ObjectNode) Json.tree(fields));
            line.put("type", type);
            if (call != null) {
                call.emit(line);
            } else {
                print(UNESCAPED
                        .matcher(Json.text(line))
                        .replaceAll(found ->
                                String.format("\\\\u%04X", (int) found.group().charAt(0))));
            }
        }
    }

    /** Lines that are in this console's form already. */
    void print(String lines) {
        if (transcript == null) {
            screen.print(lines);
        } else {
            transcript.add(lines);
        }
    }

    interface Showing {
        void run() throws IOException;
    }

    /** The lines that {@code showing} prints, in place of printing them. */
    String transcript(Showing showing) throws IOException {
        List<String> lines = new ArrayList<>();
        transcript = lines;
        try {
            showing.run();
        } finally {
            transcript = null;
        }
        return String.join("\n", lines);
    }

    /** Bytes that must arrive exactly, such as a patch. A terminal gets them as text that can't command it. */
    void pass(byte[] bytes) {
        pass(bytes, line -> line);
    }

    void pass(byte[] bytes, UnaryOperator<String> paint) {
        if (terminal) {
            screen.print(Style.safe(new String(bytes, UTF_8).replace('\u001b', '␛'))
                    .lines()
                    .map(paint)
                    .collect(joining("\n")));
        } else {
            out.writeBytes(bytes);
        }
    }

    /** Says what is being waited for, where there is no run. */
    void working(String label) {
        progress(new Event.Began(System.currentTimeMillis(), "", "", label));
    }

    /** Takes the live view down. */
    void done() {
        if (live != null) {
            live.stop(System.currentTimeMillis()).forEach(this::say);
        }
        screen.unpin();
    }

    int fail(Stop stop) {
        done();
        err.println(style.flow("setpoint: " + style.words(stop.message()), 0));
        emit("result", Summary.result(stop));
        return stop.outcome().exitCode();
    }

    @Override
    public void show(RunFolder run, Event event) {
        if (live != null && !live.watching() && event instanceof Event.Began) {
            try {
                live.watch(
                        run,
                        Journal.read(run).stream()
                                .filter(earlier -> !earlier.equals(event))
                                .toList());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        progress(event);
        events.show(run, event);
    }

    /** Shows an event that is over, and so has no place in the live view. */
    void recount(RunFolder run, Event event) {
        if (event instanceof Event.Began began) {
            announce(began.label());
        }
        events.show(run, event);
    }

    /** Brings up the live view for a run that another process works on. */
    void watch(RunFolder run, List<Event> sofar) {
        if (live != null) {
            live.watch(run, sofar);
            pin(live);
        }
    }

    private void progress(Event event) {
        if (event instanceof Event.Ended) {
            done();
        } else if (live != null) {
            live.accept(event).forEach(this::say);
            if (event instanceof Event.Began) {
                pin(live);
            }
        } else if (event instanceof Event.Began began) {
            announce(began.label());
        }
    }

    private void pin(LiveView view) {
        screen.pin(() -> view.lines(System.currentTimeMillis()));
    }

    private void announce(String label) {
        if (call != null) {
            call.working(label);
        } else if (!json) {
            say(style.dim(style.flow(EventView.step(label, style), 0)));
        }
    }

    @Override
    public boolean consent(String question) {
        return prompt(style.words(question) + " [y/N] ")
                .filter(answer -> answer.matches("(?i)y|yes"))
                .isPresent();
    }

    @Override
    public Optional<String> ask(String question) {
        return prompt("\n" + String.join("\n", Columns.wrap(style.words(question), style.width()))
                + style.words("\nYour answer, or Enter for the proposal: "));
    }

    /** A line from the keyboard; nothing if there is none, or on Ctrl-C or Ctrl-D. */
    private Optional<String> prompt(String text) {
        if (!attended()) {
            return Optional.empty();
        }
        done();
        err.print(text);
        // No signal ends a read, so another thread does it.
        FutureTask<Optional<String>> line = new FutureTask<>(
                () -> Optional.ofNullable(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine()));
        Thread reader = new Thread(line);
        reader.setDaemon(true);
        reader.start();
        while (!line.isDone() && !interrupted()) {
            LockSupport.parkNanos(20_000_000);
        }
        try {
            return interrupted() ? Optional.empty() : line.get().map(String::strip);
        } catch (ExecutionException | InterruptedException _) {
            return Optional.empty();
        }
    }

    @Override
    public boolean attended() {
        return !json && atTerminal();
    }

    @Override
    public boolean delegated() {
        return call != null;
    }

    @Override
    public boolean interrupted() {
        return interrupted.get() || (call != null && call.withdrawn());
    }

    @Override
    public String channel() {
        return System.getProperty("user.name")
                + " " + whence()
                + (Casting.enclosing(host).isEmpty() ? "" : " inside " + Casting.enclosing(host));
    }

    /** Where this process's command came from. */
    String whence() {
        return call != null
                ? "through MCP"
                : System.getProperty(Errands.CHANNEL, atTerminal() ? "at a terminal" : "from a script");
    }

    private boolean atTerminal() {
        return terminal && Boolean.getBoolean("setpoint.keyboard");
    }
}
