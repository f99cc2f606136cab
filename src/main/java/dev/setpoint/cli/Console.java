package dev.setpoint.cli;

import dev.setpoint.service.Errands;
import java.io.IOException;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.mcp.Call;
import dev.setpoint.service.Casting;
import dev.setpoint.service.Front;
import dev.setpoint.workspace.Host;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The process's streams and signals. With {@code --json}, standard output gets JSON Lines and nothing else. */
final class Console implements Front {
    private static final Duration WIND_DOWN = Duration.ofSeconds(20);

    private final Host host;
    private final boolean json;
    private final PrintStream out;
    private final PrintStream err;
    private final @Nullable Call call;
    private final Style style;
    private final Spinner spinner;
    private final EventView events;
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private final AtomicBoolean interrupted;
private @Nullable StringBuilder transcript;

    Console(Host host, boolean json) {
        // The launcher can ask the terminal what Java 17 can't.
        int columns = json ? 0 : Integer.getInteger("setpoint.columns", 0);
        boolean terminal = columns > 0 && !host.variable("TERM").orElse("dumb").equals("dumb");
        this.host = host;
        this.json = json;
        this.out = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);
        this.err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        this.call = null;
        this.interrupted = new AtomicBoolean();
        this.style = new Style(
                terminal && host.variable("NO_COLOR").isEmpty(),
                columns > 0 ? Math.max(40, Math.min(columns, 100)) : 100);
        this.spinner = new Spinner(out, style, terminal);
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
        this.style = new Style(false, 76);
        this.spinner = new Spinner(out, style, false);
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
        spinner.clear();
        out.flush();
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

    /** A line for people. Text from anywhere else must have passed through {@link Style}. */
    void say(String line) {
        if (!json) {
print(line);
}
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
                print(Json.text(line));
            }
        }
    }

    /** Lines that are in this console's form already. */
    void print(String lines) {
        if (transcript != null) {
            transcript.append(transcript.isEmpty() ? "" : "\n").append(lines);
        }
        spinner.above(lines);
    }

    interface Showing {
        void run() throws IOException;
    }

    /** Shows something, and returns the lines that it printed. */
    String transcript(Showing showing) throws IOException {
        StringBuilder lines = new StringBuilder();
        transcript = lines;
        showing.run();
        transcript = null;
        return lines.toString();
    }

    /** Bytes that must arrive exactly, such as a patch. A terminal gets them as text that can't command it. */
    void pass(byte[] bytes) {
        if (spinner.live()) {
            say(Style.safe(new String(bytes, UTF_8)).stripTrailing());
        } else {
            out.writeBytes(bytes);
        }
    }

    /** Says what is being waited for. */
    void working(String label) {
        if (call != null) {
            call.working(label);
        } else if (!json) {
            spinner.start(Words.line(Style.safe(label), 300));
        }
    }

    void done() {
        spinner.clear();
    }

    int fail(Stop stop) {
        spinner.clear();
        out.flush();
        err.println("setpoint: " + Style.safe(stop.message()));
        emit("result", Summary.result(stop));
        return stop.outcome().exitCode();
    }

    @Override
    public void show(RunFolder run, Event event) {
        events.show(run, event);
    }

    @Override
    public boolean consent(String question) {
        return prompt(question + " [y/N] ")
                .filter(answer -> answer.matches("(?i)y|yes"))
                .isPresent();
    }

    @Override
    public Optional<String> ask(String question) {
        return prompt("\n" + String.join("\n", Style.wrap(Style.safe(question), style.width()))
                + "\nYour answer, or Enter for the proposal: ");
    }

    /** A line from the keyboard; nothing if there is none, or on Ctrl-C or Ctrl-D. */
    private Optional<String> prompt(String text) {
        if (!attended()) {
            return Optional.empty();
        }
        out.flush();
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
        } catch (ExecutionException | InterruptedException e) {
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
        return call != null ? "through MCP" : System.getProperty(Errands.CHANNEL, atTerminal() ? "at a terminal" : "from a script");
    }

    private boolean atTerminal() {
        return call == null && Integer.getInteger("setpoint.columns", 0) > 0 && Boolean.getBoolean("setpoint.keyboard");
    }
}
