package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The git command, aimed at one repository, with everything that could run or write behind our back turned off. */
public final class Git {
    private static final List<String> SAFE = List.of(
            "core.hooksPath=/dev/null",
            "core.fsmonitor=false",
            "core.untrackedCache=false",
            "core.splitIndex=false",
            "core.sparseCheckout=false",
            "index.sparse=false",
            "core.ignoreStat=false",
            "core.trustctime=true",
            "core.checkStat=default",
            "core.safecrlf=false",
            "core.quotePath=false",
            "submodule.recurse=false",
            "gc.auto=0",
            "core.fsync=loose-object",
            "core.fsyncMethod=batch",
            "lfs.skipdownloaderrors=true");

    /** Maps bytes to characters one to one, so that a name which is not UTF-8 can be handed back to git unharmed. */
    static final Charset RAW = StandardCharsets.ISO_8859_1;

    private final String program;
    private final List<String> configuration;
    private final Path folder;
    private final Map<String, String> environment;

    private Git(String program, List<String> configuration, Path folder, Map<String, String> environment) {
        this.program = program;
        this.configuration = configuration;
        this.folder = folder;
        this.environment = environment;
    }

    public static Git in(Path folder, Host host) {
        Path program = host.which("git")
                .orElseThrow(() -> Reason.REPOSITORY.halt("git is not on PATH. Install git 2.32 or later."));
        return new Git(program.toString(), SAFE, folder, host.detached())
                .with("GIT_OPTIONAL_LOCKS", "0")
                .with("GIT_TERMINAL_PROMPT", "0")
                .with("GIT_LITERAL_PATHSPECS", "1");
    }

    Git with(String variable, Object value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value.toString());
        return new Git(program, configuration, folder, more);
    }

    Git configured(List<String> settings) {
        return new Git(
                program,
                Stream.concat(configuration.stream(), settings.stream()).toList(),
                folder,
                environment);
    }

    /** This repository, working on other files through another index. */
    Git on(Path files, Path index) {
        return new Git(program, configuration, files, environment)
                .with("GIT_WORK_TREE", files)
                .with("GIT_INDEX_FILE", index);
    }

    /** Standard output without its last line break. */
    public String run(String... arguments) throws IOException {
        return feed("", arguments);
    }

    String feed(String input, String... arguments) throws IOException {
        String out = new String(bytes(input.getBytes(UTF_8), arguments), UTF_8);
        return out.endsWith("\n") ? out.substring(0, out.length() - 1) : out;
    }

    /** The output of a command given {@code -z}. */
    List<String> fields(String... arguments) throws IOException {
        return split(new String(bytes(new byte[0], arguments), UTF_8));
    }

    List<String> rawFields(String... arguments) throws IOException {
        return split(new String(bytes(new byte[0], arguments), RAW));
    }

    private static List<String> split(String out) {
        return out.isEmpty() ? List.of() : List.of(out.split("\0"));
    }

    /** Standard output, or nothing if git says no. Trouble of its own, such as a full disk, is no answer. */
    public Optional<String> ask(String... arguments) throws IOException {
        try {
            return Optional.of(run(arguments));
        } catch (Failure e) {
            if (e.fatal) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Whether git ignores a path. It refuses to say for one behind a link or in a submodule, which are not ignored. */
    boolean ignores(String path) throws IOException {
        try {
            with("GIT_LITERAL_PATHSPECS", "0").run("check-ignore", "-q", "--", path);
            return true;
        } catch (Failure no) {
            return false;
        }
    }

    byte[] bytes(byte[] input, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(program));
        configuration.forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        Output errors = new Output();
        Thread complaints = errors.drain(process.getErrorStream());
        Child.inBackground(() -> {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input);
            }
        });
        byte[] out = process.getInputStream().readAllBytes();
        int exit = Child.await(process, complaints);
        // Ctrl-C reaches git too, and that must never be taken for its answer.
        if (exit > 129) {
            throw new IOException("git " + arguments[0] + " was ended by signal " + (exit - 128));
        }
        if (exit != 0) {
            throw new Failure(arguments[0], errors.text().strip(), exit >= 128);
        }
        return out;
    }

    /** Git exited with an error. */
    static final class Failure extends IOException {
        private static final long serialVersionUID = 1;

        /** False where git worked, and its answer is no. */
        final boolean fatal;

        Failure(String command, String complaint, boolean fatal) {
            super("git " + command + " failed: " + complaint);
            this.fatal = fatal;
        }
    }
}
