package dev.setpoint.workspace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** GitHub's command-line client, under the user's own login. Text reaches it as one argument, or on standard input. */
public record Gh(Host host, BooleanSupplier abandon) {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int LARGEST_ANSWER = 4 << 20;
    private static final int NOT_LOGGED_IN = 4;

    public record Issue(String title, String body) {}

    /** {@code state} is open, closed or merged. */
    public record PullRequest(String url, String state, String body) {}

    public Issue issue(String url) throws IOException {
        JsonNode issue = Json.lenient(run("", List.of("issue", "view", url, "--json", "title,body")));
        if (!issue.path("title").isTextual()) {
            throw Reason.GITHUB.halt("`gh issue view` gave no title for " + url + ". Give the goal in words instead.");
        }
        return new Issue(issue.path("title").asText(), issue.path("body").asText(""));
    }

    /** The pull request from {@code branch}: the open one, or else the latest. */
    public Optional<PullRequest> find(Destination to, String branch) throws IOException {
        String fields = "url,state,body,isCrossRepository,headRepositoryOwner";
        return Json.lenient(about(to, "", "list", "--head", branch, "--state", "all", "--json", fields))
                .valueStream()
                // Anyone's fork can have a branch of this name.
                .filter(found -> to.fork()
                        .map(found.at("/headRepositoryOwner/login").asText()::equalsIgnoreCase)
                        .orElse(!found.path("isCrossRepository").asBoolean()))
                .map(found -> new PullRequest(
                        found.path("url").asText(),
                        found.path("state").asText().toLowerCase(Locale.ROOT),
                        found.path("body").asText("")))
                .min(Comparator.comparing(found -> !found.state().equals("open")));
    }

    /** Returns the new pull request's URL. */
    public String create(Destination to, String branch, String title, String body, boolean draft) throws IOException {
        String head = to.fork().map(owner -> owner + ":").orElse("") + branch;
        List<String> arguments = new ArrayList<>(
                List.of("create", "--base", to.branch(), "--head", head, "--title", title, "--body-file", "-"));
        if (draft) {
            arguments.add("--draft");
        }
        return about(to, body, arguments.toArray(String[]::new))
                .lines()
                .filter(line -> line.matches("https?://\\S+"))
                .reduce((first, last) -> last)
                .orElseThrow(() -> Reason.GITHUB.halt("`gh pr create` gave no URL. See `gh pr list`, and try again."));
    }

    /** Replaces the body, and with {@code retarget} the base branch. */
    public void edit(Destination to, String url, String body, boolean retarget) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("pr", "edit", url, "--body-file", "-"));
        if (retarget) {
            arguments.addAll(List.of("--base", to.branch()));
        }
        run(body, arguments);
    }

    private String about(Destination to, String input, String... arguments) throws IOException {
        return run(
                input,
                Stream.of(
                                Stream.of("pr"),
                                Stream.of(arguments),
                                to.base().address().stream().flatMap(at -> Stream.of("--repo", at.toString())))
                        .flatMap(words -> words)
                        .toList());
    }

    private String run(String input, List<String> arguments) throws IOException {
        Path program = host.which("gh")
                .orElseThrow(() -> Reason.GITHUB.halt(
                        "gh is not on PATH. Install it from https://cli.github.com, then run `gh auth login`."));
        Map<String, String> environment = host.detached();
        environment.keySet().removeAll(Set.of("GH_FORCE_TTY", "CLICOLOR_FORCE"));
        environment.putAll(Map.of("GH_PROMPT_DISABLED", "1", "GH_NO_UPDATE_NOTIFIER", "1", "NO_COLOR", "1"));
        List<String> command =
                Stream.concat(Stream.of(program.toString()), arguments.stream()).toList();
        Output answer = new Output(List.of(), _ -> {}, LARGEST_ANSWER);
        Output errors = new Output();
        Path file = Files.createTempFile("setpoint-", ".md");
        Job.Exit exit;
        try {
            Disk.write(file, input);
            Job job = new Job(command, "", environment, "", answer, errors, List.of(), PATIENCE, abandon);
            exit = Child.run(host, command, host.folder(), file, job);
        } finally {
            Files.delete(file);
        }
        if (exit.clean()) {
            return answer.text();
        }
        if (exit.abandoned()) {
            throw Halt.cancelled();
        }
        String complaint =
                Words.tail(new Secrets(environment).redact(errors.text().strip()), 600);
        throw Reason.GITHUB.halt("`gh " + arguments.getFirst() + " " + arguments.get(1) + "` "
                + (exit.timedOut()
                        ? "did not answer in " + Words.duration(PATIENCE.toMillis()) + ". Check your connection."
                        : exit.code() == NOT_LOGGED_IN
                                ? "needs a login. Run `gh auth login`, or set GH_TOKEN."
                                : "failed: " + complaint + "\n`gh auth status` shows where you are logged in."));
    }
}
