package dev.setpoint.agent.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Answer.Ending;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.EmbeddedJson;
import dev.setpoint.agent.Strategy;
import dev.setpoint.agent.api.Call.Mistake;
import dev.setpoint.agent.api.Toolbox.Result;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One turn: ask the model, do what it says, and tell it what came of that. The history only grows, so caches hit. */
final class Dialogue {
    private static final double FULL = 0.75;
    private static final int MOST_RENEWALS = 8;
    private static final int LEAST_WINDOW = 4096;
    /** Useless replies in a row. */
    private static final int MOST_SLIPS = 3;
    /** The same calls with the same results, in a row. */
    private static final int MOST_REPEATS = 4;

    private final Model model;
    private final Toolbox toolbox;
    private final PlainText plainText;
    private final Assignment assignment;
    private final Strategy strategy;
    private int window;
    private final List<ChatMessage> history = new ArrayList<>();
    /** None in the plain-text format. */
    private List<ToolSpecification> tools;

    private boolean seesImages = true;
    private long tokens;
    private int renewals;
    private int slips;
    private int repeats;
    private String lastRound = "";

    Dialogue(Model model, Toolbox toolbox, Assignment assignment, ApiAgent.Options options, int window) {
        this.model = model;
        this.toolbox = toolbox;
        this.plainText = new PlainText(toolbox.desk);
        this.assignment = assignment;
        this.strategy = options.strategy();
        this.window = window;
        this.tools = options.plainText() ? List.of() : toolbox.offered();
    }

    /** Returns the model's answer. */
    String hold() throws IOException {
        begin("");
        while (true) {
            Outcome outcome = model.ask(history, tools);
            if (outcome instanceof Reply reply) {
                tokens = reply.count().total();
                Optional<String> answer = hear(reply);
                if (answer.isPresent()) {
                    return answer.get();
                }
                if (tokens > FULL * window) {
                    renew(true);
                }
            } else {
                adapt((Failure) outcome);
            }
        }
    }

    private void begin(String carried) throws IOException {
        boolean plain = tools.isEmpty();
        String format = !plain
                ? Prompt.WITH_TOOLS.text()
                : Prompt.TEXT_READING.text() + (assignment.readOnly() ? "" : Prompt.TEXT_WRITING.text());
        String schema = assignment.schema().isEmpty()
                ? ""
                : "\n\nEnd with one JSON object that fits this schema:\n" + Json.lenient(assignment.schema());
        String files = plain ? plainText.files(assignment.task(), window / 5 * Count.CHARACTERS_PER_TOKEN) : "";
        history.clear();
        history.add(SystemMessage.from(assignment.rules() + format));
        // A small model does what it read last.
        String ask = files.isEmpty() || assignment.readOnly() || !schema.isEmpty() ? "" : Prompt.TEXT_ASKING.text();
        history.add(UserMessage.from(assignment.task() + carried + files + schema + ask));
        tokens = 0;
    }

    /** The turn's answer, if this is it. */
    private Optional<String> hear(Reply reply) throws IOException {
        switch (reply.finish()) {
            case REFUSED -> {
                return Optional.of(
                        "BLOCKED: the model refused (" + Words.line(reply.why() + " " + reply.text(), 300) + ").");
            }
            case WINDOW_FULL -> overflowed();
            case GARBLED -> garbled();
            case TRUNCATED -> {
                // A small model often gives its files and then talks on until the limit.
                List<Call> changes =
                        tools.isEmpty() && !assignment.readOnly() ? plainText.wholeChanges(reply.text()) : List.of();
                if (!changes.isEmpty()) {
                    return follow(reply.text(), changes) ? Optional.empty() : conclude(reply.text());
                }
                slip(
                        reply.text(),
                        "Your reply was cut off at the output limit, so none of it was carried out. Do less at a time, and say less.",
                        "its replies were cut off at the output limit. Raise max_output_tokens.");
            }
            case WHOLE -> {
                if (reply.message().hasToolExecutionRequests()) {
                    call(reply.message());
                    return Optional.empty();
                }
                List<Call> calls;
                try {
                    calls = tools.isEmpty() ? plainText.calls(reply.text(), !assignment.readOnly()) : List.of();
                } catch (Mistake unclear) {
                    slip(
                            reply.text(),
                            unclear.getMessage() + " None of it was carried out.",
                            "its changes could not be read.");
                    return Optional.empty();
                }
                return !calls.isEmpty() && follow(reply.text(), calls) ? Optional.empty() : conclude(reply.text());
            }
        }
        return Optional.empty();
    }

    private void call(AiMessage message) throws IOException {
        List<ToolExecutionRequest> replayable = new ArrayList<>();
        List<ChatMessage> results = new ArrayList<>();
        List<Content> images = new ArrayList<>();
        StringBuilder round = new StringBuilder();
        boolean readable = false;
        for (ToolExecutionRequest request : message.toolExecutionRequests()) {
            String written = requireNonNullElse(request.arguments(), "");
            Call call = new Call(
                    requireNonNullElse(request.name(), "unnamed"), Json.lenient(written.isBlank() ? "{}" : written));
            Result result = toolbox.use(call);
            readable |= call.arguments().isObject();
            // A server refuses a history that holds the broken arguments it sent.
            replayable.add(ToolExecutionRequest.builder()
                    .id(request.id())
                    .name(call.tool())
                    .arguments(call.arguments().isObject() ? call.arguments().toString() : "{}")
                    .build());
            String text = result.image().isPresent() && !seesImages
                    ? "You can't be shown images. Go on without it."
                    : result.text();
            results.add(ToolExecutionResultMessage.builder()
                    .id(request.id())
                    .toolName(call.tool())
                    .text(text)
                    .isError(result.failed())
                    .build());
            result.image().filter(image -> seesImages).ifPresent(images::add);
            round.append(call).append(text);
        }
        history.add(message.toBuilder().toolExecutionRequests(replayable).build());
        history.addAll(results);
        if (!images.isEmpty()) {
            images.add(0, TextContent.from("The images that you read:"));
            history.add(UserMessage.from(images));
        }
        slips = readable ? 0 : slips + 1;
        if (slips >= MOST_SLIPS) {
            dropTools();
        } else {
            noteRound(round.toString());
        }
    }

    /** Carries out a plain-text reply. Whether there is more to tell the model: changes that all apply end the turn. */
    private boolean follow(String reply, List<Call> calls) throws IOException {
        StringBuilder results = new StringBuilder();
        boolean more = false;
        for (Call call : calls) {
            Result result = toolbox.use(call);
            more |= result.failed() || !call.writes();
            results.append(call.tool() + " " + call.optional("path") + call.optional("command")
                            + call.optional("pattern") + "\n")
                    .append(result.image().isPresent() ? "Images can't be shown in this format." : result.text())
                    .append("\n\n");
        }
        if (more) {
            slips = 0;
            tell(reply, results.toString());
            noteRound(calls.toString() + results);
        }
        return more;
    }

    private void noteRound(String round) {
        tokens += round.length() / Count.CHARACTERS_PER_TOKEN;
        repeats = round.equals(lastRound) ? repeats + 1 : 1;
        lastRound = round;
        if (repeats >= MOST_REPEATS) {
            throw new Ended(
                    Ending.CRASHED, "the model made the same call " + MOST_REPEATS + " times, with the same result.");
        }
    }

    /** An answer that breaks its schema is sent back while the model still knows what it read. In the end the workflow judges it. */
    private Optional<String> conclude(String text) {
        List<String> faults = assignment.schema().isEmpty() ? List.of() : faults(text);
        if (faults.isEmpty() || slips + 1 >= MOST_SLIPS) {
            return Optional.of(text);
        }
        slips++;
        tell(
                text,
                "That doesn't fit the schema: " + Words.head(String.join("; ", faults), 1500)
                        + "\nAnswer again, with the whole JSON object.");
        return Optional.empty();
    }

    private List<String> faults(String text) {
        JsonNode schema = Json.lenient(assignment.schema());
        Optional<JsonNode> answer = EmbeddedJson.objects(text).stream()
                .filter(object -> object.propertyStream()
                        .anyMatch(field -> schema.path("properties").has(field.getKey())))
                .findFirst();
        String plea =
                answer.map(object -> object.path("plea").asText("").strip()).orElse("");
        if (new Answer(Ending.DONE, text + "\n" + plea, Usage.NONE).trouble().isPresent()) {
            return List.of();
        }
        answer.ifPresent(object -> Schemas.fillIn(schema, object));
        return answer.map(object -> Schemas.faults(assignment.role(), object))
                .orElse(List.of("it holds no such JSON object"));
    }

    private void adapt(Failure failure) throws IOException {
        Failure.Cause cause = failure.cause();
        if (cause == Failure.Cause.OVERFLOW) {
            overflowed();
        } else if (cause == Failure.Cause.GARBLED_CALL) {
            garbled();
        } else if (cause == Failure.Cause.NO_TOOLS && !tools.isEmpty()) {
            dropTools();
        } else if (cause == Failure.Cause.NO_IMAGES
                && seesImages
                && history.stream().anyMatch(Dialogue::pictorial)) {
            seesImages = false;
            history.replaceAll(message -> pictorial(message)
                    ? UserMessage.from("The images can't be shown to you. Go on without them.")
                    : message);
        } else {
            throw model.ended(Ending.PROVIDER, failure);
        }
    }

    private static boolean pictorial(ChatMessage message) {
        return message instanceof UserMessage user && !user.hasSingleText();
    }

    private void garbled() throws IOException {
        if (slips + 1 >= MOST_SLIPS && !tools.isEmpty()) {
            dropTools();
        } else {
            slip(
                    "",
                    "Your tool call could not be read. Make it again, with valid JSON.",
                    "its tool calls could not be read.");
        }
    }

    private void dropTools() throws IOException {
        tools = List.of();
        slips = 0;
        begin(history.size() > 2 ? handoff() : "");
    }

    private void slip(String said, String advice, String ifHopeless) {
        if (++slips >= MOST_SLIPS) {
            throw new Ended(Ending.CRASHED, ifHopeless);
        }
        tell(Words.head(said, 500), advice);
    }

    private void tell(String said, String response) {
        history.add(AiMessage.from(said.isBlank() ? "…" : said));
        history.add(UserMessage.from(response));
    }

    /** The window is smaller than was thought, as a local server's often is, so from now on less is put in it. */
    private void overflowed() throws IOException {
        int refused = history.toString().length() / Count.CHARACTERS_PER_TOKEN;
        window = Math.max(LEAST_WINDOW, Math.min(window, refused) * 3 / 4);
        toolbox.fit(window);
        if (history.size() > 2) {
            renew(false);
            return;
        }
        List<ChatMessage> first = List.copyOf(history);
        begin(renewals > 0 ? handoff() : "");
        if (history.equals(first) || ++renewals > MOST_RENEWALS) {
            throw new Ended(Ending.OVERFLOW, "");
        }
    }

    /** Goes on in an empty context, with what the strategy carries over. {@code roomLeft} is false once the server has refused the old one. */
    private void renew(boolean roomLeft) throws IOException {
        if (history.size() <= 2 || ++renewals > MOST_RENEWALS) {
            throw new Ended(Ending.OVERFLOW, "");
        }
        begin(
                switch (strategy) {
                    case RESET ->
                        "\n\nYou began this already, and your context was cleared. Any changes that you made are in the files.";
                    case HANDOFF -> handoff();
                    case COMPACTION -> handoff() + (roomLeft ? summary() : "");
                });
    }

    private String handoff() {
        return "\n\n## Earlier in this turn\n\nYour context was cleared. Go on from here.\n" + toolbox.record();
    }

    private String summary() throws IOException {
        history.add(
                UserMessage.from(
                        "Your context is nearly full. Call no tool: sum up in 300 words what you know and what is left to do."));
        return model.ask(history, tools) instanceof Reply reply && !reply.text().isEmpty()
                ? "\nYour own summary, unconfirmed:\n" + Words.head(reply.text(), 4000)
                : "";
    }
}
