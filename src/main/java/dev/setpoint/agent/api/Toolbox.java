package dev.setpoint.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ImageContent;
import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Prediction;
import dev.setpoint.agent.api.Call.Mistake;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Carries out the model's calls. One that writes or runs is answered with its control signal. */
final class Toolbox {
    private static final Set<String> LOOKING = Set.of("read", "search", "list");
    private static final Map<String, String> IMAGES =
            Map.of("png", "image/png", "jpg", "image/jpeg", "jpeg", "image/jpeg", "webp", "image/webp");
    private static final int KEPT_OUTPUT = 1 << 20;
    private static final int USUAL_SECONDS = 120;

    final Desk desk;
    private final Workspace workspace;
    private final boolean readOnly;
    private final Agent.Observer observer;
    private final Allowance allowance;
    /** The most characters in a result: about a tenth of a small window. */
    private int most;

    private final Set<String> written = new TreeSet<>();
    private final List<String> done = new ArrayList<>();

    record Result(String text, boolean failed, Optional<ImageContent> image) {
        static Result of(String text) {
            return new Result(text, false, Optional.empty());
        }

        static Result failure(String text) {
            return new Result(text, true, Optional.empty());
        }
    }

    Toolbox(Workspace workspace, boolean readOnly, Agent.Observer observer, Allowance allowance, int window) {
        this.desk =
                new Desk(workspace.files(), workspace.root(), workspace.pool().secrets());
        this.workspace = workspace;
        this.readOnly = readOnly;
        this.observer = observer;
        this.allowance = allowance;
        fit(window);
    }

    void fit(int window) {
        most = Math.clamp(window / 3, 2000, 30_000);
    }

    List<ToolSpecification> offered() {
        return Json.lenient(Prompt.TOOLS.text())
                .valueStream()
                .map(tool -> ToolSpecification.fromJson(tool.toString()))
                .filter(tool -> !readOnly || LOOKING.contains(tool.name()))
                .toList();
    }

    /** What the turn has done so far, as code saw it. */
    String record() {
        return "Files written: " + (written.isEmpty() ? "none" : Words.head(String.join(", ", written), 2000))
                + "\nThe last calls:\n" + String.join("\n", done.subList(Math.max(0, done.size() - 15), done.size()));
    }

    Result use(Call call) throws IOException {
        allowance.check();
        Result result;
        try {
            result = carryOut(call);
        } catch (Mistake mistake) {
            result = Result.failure("Error: " + mistake.getMessage());
        } catch (FileSystemException e) {
            result = Result.failure("Error: the system refused that ("
                    + requireNonNullElse(e.getReason(), e.getClass().getSimpleName()) + "). Check the path with list.");
        }
        boolean runs = call.tool().equals("shell");
        boolean writes = call.writes();
        String description = runs ? "run " + call.optional("command") : call.tool() + " " + call.optional("path");
        done.add("- " + Words.line(description, 200)
                + (result.failed() ? ": " + Words.line(Words.tail(result.text(), 200), 201) : ""));
        if (!runs && !writes) {
            return result;
        }
        List<String> files = writes ? List.of(target(call.optional("path"))) : List.of();
        if (!result.failed()) {
            written.addAll(files);
        }
        Prediction prediction = new Prediction(
                call.optional("expect"), runs && call.arguments().path("fails").asBoolean());
        String signal = observer.predicted(description, files, !result.failed(), prediction)
                .map(heard -> "\n[signal " + Words.label(heard.deviation().band()) + "] expected: " + heard.expected()
                        + "; observed: " + heard.observed() + "; correction: " + heard.correction())
                .orElse("");
        return new Result(result.text() + signal, result.failed(), Optional.empty());
    }

    /** Absolute if it is outside the workspace. */
    private String target(String path) {
        try {
            return desk.locate(path);
        } catch (Mistake outside) {
            return path.startsWith("/") ? path : "/" + path;
        }
    }

    private Result carryOut(Call call) throws Mistake, IOException {
        if (readOnly && !LOOKING.contains(call.tool())) {
            throw new Mistake("Your role only reads. Use read, search or list.");
        }
        if (!call.arguments().isObject()) {
            throw new Mistake("The arguments were not a JSON object. Call " + call.tool() + " again, with valid JSON.");
        }
        return switch (call.tool()) {
            case "read" -> read(call.text("path"), call.number("from", 1), call.number("lines", Integer.MAX_VALUE));
            case "search" -> git(call, "grep", "-nIE", "--untracked", "-e", call.text("pattern"));
            case "list" -> git(call, "ls-files", "--cached", "--others", "--exclude-standard");
            case "edit" -> {
                desk.edit(call.text("path"), call.text("old"), call.text("new"));
                yield Result.of("Edited.");
            }
            case "write" -> {
                desk.write(call.text("path"), call.text("content"));
                yield Result.of("Written.");
            }
            case "shell" -> shell(call.text("command"), Duration.ofSeconds(call.number("seconds", USUAL_SECONDS)));
            default ->
                throw new Mistake(
                        "There is no tool " + call.tool() + ". Use read, search, list, edit, write or shell.");
        };
    }

    private Result read(String path, int from, int count) throws Mistake, IOException {
        String type = IMAGES.get(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
        if (type != null) {
            return new Result(
                    "The image follows.",
                    false,
                    Optional.of(ImageContent.from(Base64.getEncoder().encodeToString(desk.bytes(path)), type)));
        }
        List<String> lines = desk.text(path).lines().toList();
        StringBuilder shown = new StringBuilder();
        int next = from;
        for (; next <= lines.size() && next - from < count && shown.length() < most; next++) {
            shown.append(Words.head(lines.get(next - 1), 2000)).append('\n');
        }
        return Result.of(
                from == 1 && next > lines.size() && next > 1
                        ? shown.toString()
                        : shown + "[The file has " + Words.count(lines.size(), "line")
                                + (next > lines.size() ? "" : "; read on with from=" + next) + ".]");
    }

    /** Git knows what is ignored, and follows no link. It runs confined, like any command. */
    private Result git(Call call, String... arguments) throws Mistake, IOException {
        List<String> command = new ArrayList<>(List.of("git", "-c", "core.quotePath=false", "--literal-pathspecs"));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--", "./" + desk.locate(call.optional("path"))));
        Output output = new Output(List.of(), _ -> {}, KEPT_OUTPUT);
        Job.Exit exit = run(command, output, Duration.ofSeconds(USUAL_SECONDS), true);
        String found = workspace
                .pool()
                .secrets()
                .redact(output.text())
                .lines()
                .map(line -> Words.head(line, 300))
                .collect(joining("\n"));
        if (exit.timedOut() || exit.code() > 1) {
            throw new Mistake(Words.head(found, 500) + "\nGive a simpler pattern, or another path.");
        }
        return Result.of(
                found.isEmpty()
                        ? "Nothing was found."
                        : Words.head(found, most / 2)
                                + (found.length() > most / 2
                                        ? "\n[There is more. Narrow the path or the pattern.]"
                                        : ""));
    }

    private Result shell(String command, Duration limit) throws Mistake, IOException {
        Output output = new Output(List.of(), _ -> {}, KEPT_OUTPUT);
        Job.Exit exit = run(List.of("/bin/sh", "-c", workspace.translate(command)), output, limit, false);
        String ending = exit.timedOut()
                ? "[Stopped after " + Words.duration(limit.toMillis()) + ". Give more `seconds`, or run less.]"
                : "[exit " + exit.code() + "]";
        String text = Excerpt.of(workspace.pool().secrets().redact(output.text()), most / 2)
                .stripTrailing();
        return new Result((text + "\n" + ending).stripLeading(), !exit.clean(), Optional.empty());
    }

    private Job.Exit run(List<String> command, Output output, Duration limit, boolean looks)
            throws Mistake, IOException {
        if (command.stream().anyMatch(word -> word.indexOf(0) >= 0 || word.getBytes(UTF_8).length > 100_000)) {
            throw new Mistake("That is too long for a command, or holds a NUL. Write it to a file, and run that.");
        }
        Job job = new Job(
                command,
                "",
                workspace.pool().environment(name -> false),
                "",
                output,
                null,
                List.of(),
                Collections.min(List.of(limit, allowance.left().plusMillis(1))),
                observer::exhausted);
        Job.Exit exit = workspace.run(job, looks);
        allowance.check();
        return exit;
    }
}
