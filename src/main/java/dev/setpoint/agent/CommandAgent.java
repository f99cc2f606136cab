package dev.setpoint.agent;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Any program as the agent: the brief on standard input, the answer on standard output. */
record CommandAgent(String command, String model, List<Path> readable) implements Agent {

    private static final Pattern REFUSED_WRITE =
            Pattern.compile("(?i)(cannot|can't|couldn't|EROFS|Errno 30).*read-only file system");
    private static final int LONGEST_STRUCTURED = 512 * 1024;

    /** {@code option} is how the user gave the command. */
    static CommandAgent of(String typed, String option, String model, Host host, Checkout checkout) throws IOException {
        // The command runs at the workspace's root, but its script was named from where the user stood.
        String command = typed;
        for (List<String> words : Shell.commands(typed)) {
            String script = Shell.script(words);
            boolean elsewhere = script.startsWith("../")
                    || (!checkout.subfolder().isEmpty() && (script.contains("/") || !script.equals(words.getFirst())));
            if (elsewhere && script.matches("[\\w.][\\w./-]*") && Files.isRegularFile(host.typed(script))) {
                command = command.replaceFirst(
                        "(?<!\\S)" + Pattern.quote(script),
                        Matcher.quoteReplacement(Shell.quote(host.typed(script).toString())));
            }
        }
        Shell.missingProgram(command, host, checkout.root()).ifPresent(program -> {
            throw Reason.NO_AGENT.halt("The agent command starts with " + program
                    + ", which was not found. Install it, or give its full path to " + option + ".");
        });
        Shell.commands(command).stream()
                .limit(1)
                .map(Shell::script)
                .filter(script -> script.matches("[\\w./-]*/[\\w-]+\\.(sh|py|[cm]?js)")
                        && !Files.exists(checkout.root().resolve(script)))
                .forEach(script -> {
                    throw Reason.NO_AGENT.halt("The agent command runs " + script
                            + ", which was not found. Give its full path to " + option + ".");
                });
        List<Path> readable = new ArrayList<>();
        for (Path file : Shell.filesRun(command, host, checkout.root())) {
            readable.add(file);
            readable.addAll(companions(requireNonNull(file.getParent()), host, checkout));
        }
        // Files named as arguments, such as a configuration or a script behind a wrapper, are the user's explicit
        // choice too.
        Shell.commands(command).stream()
                .flatMap(List::stream)
                .map(word -> word.replaceFirst("^(\\$HOME|\\$\\{HOME})/", "~/"))
                .filter(word -> word.matches("(~|\\.\\.)?/[^\\n]{1,1000}"))
                .map(new Host(host.environment(), checkout.root())::typed)
                .filter(Files::isRegularFile)
                .forEach(readable::add);
        return new CommandAgent(command, model, readable);
    }

    /** What a script may need from its folder. A folder that also holds the checkout may hold other projects too. */
    private static List<Path> companions(Path folder, Host host, Checkout checkout) throws IOException {
        if (!checkout.root().startsWith(Host.real(folder))) {
            return List.of(folder);
        }
        boolean personal = Host.real(host.home()).equals(Host.real(folder)) || folder.getNameCount() < 2;
        return personal
                ? List.of()
                : Disk.list(folder).stream()
                        .filter(file -> Files.isRegularFile(file)
                                && !file.getFileName().toString().startsWith("."))
                        .limit(200)
                        .toList();
    }

    @Override
    public String choice() {
        return command;
    }

    @Override
    public String name() {
        return "command";
    }

    List<String> line(Workspace workspace) {
        return List.of("/bin/sh", "-c", workspace.translate(command));
    }

    Map<String, String> environment(Assignment assignment, Workspace workspace) throws IOException {
        Map<String, String> environment = workspace.pool().environment(name -> !name.equals("SSH_AUTH_SOCK"));
        environment.put("SETPOINT_ROLE", assignment.role());
        environment.put("SETPOINT_UNIT", assignment.unit());
        environment.put("SETPOINT_ATTEMPT", String.valueOf(assignment.attempt()));
        environment.compute("SETPOINT_MODEL", (name, outer) -> model.isEmpty() ? null : model);
        environment.remove("SETPOINT_SCHEMA");
        if (!assignment.schema().isEmpty()) {
            Path schema = workspace.scratch().resolve("schema.json");
            Disk.write(schema, assignment.schema());
            environment.put("SETPOINT_SCHEMA", schema.toString());
        }
        return environment;
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        // Only the end of the answer is kept, but a plea counts wherever it stands.
        AtomicReference<String> plea = new AtomicReference<>("");
        Output answer = new Output(
                List.of("BLOCKED:", "ASK:"),
                line -> plea.updateAndGet(first -> first.isEmpty() ? Words.head(line.strip(), 2000) : first),
                assignment.schema().isEmpty() ? 0 : LONGEST_STRUCTURED);
        Output errors = new Output();
        Job job = new Job(
                line(workspace),
                "",
                environment(assignment, workspace),
                assignment.brief(),
                answer,
                errors,
                readable,
                assignment.timeout(),
                observer::exhausted);
        Job.Exit exit = workspace.run(job, assignment.readOnly());
        if (assignment.role().endsWith(Cast.REVIEWER)
                && REFUSED_WRITE.matcher(errors.text()).find()) {
            return Answer.ofWriter(Usage.UNKNOWN);
        }
        Answer ended = exit.clean()
                ? new Answer(Answer.Ending.DONE, answer.text().strip(), Usage.UNKNOWN)
                : Answer.of(exit, errors.text(), assignment, Usage.UNKNOWN);
        return ended.text().contains(plea.get())
                ? ended
                : new Answer(ended.ending(), ended.text() + "\n" + plea.get(), ended.usage());
    }
}
