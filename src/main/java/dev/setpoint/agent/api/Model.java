package dev.setpoint.agent.api;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.setpoint.agent.Answer.Ending;
import dev.setpoint.control.Words;
import dev.setpoint.workspace.Output;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks a model until it replies or can't, and charges every request to the turn. */
final class Model {
    /** A local model on a processor can take minutes to read a prompt. */
    static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);
    private static final int RETRIES = 4;

    private final Endpoint endpoint;
    private final Allowance allowance;

    Model(Endpoint endpoint, Allowance allowance) {
        this.endpoint = endpoint;
        this.allowance = allowance;
    }

    /** A failure comes back only if another request might do better. Any other ends the turn. */
    Outcome ask(List<ChatMessage> messages, List<ToolSpecification> tools) throws IOException {
        ChatRequest request = ChatRequest.builder()
                .messages(messages)
                .toolSpecifications(tools)
                .build();
        for (int retry = 0; ; retry++) {
            Outcome outcome = once(request);
            if (!(outcome instanceof Failure failure)) {
                return outcome;
            }
            Duration wait = failure.delay().orElse(FIRST_WAIT.multipliedBy(1L << retry));
            boolean tooLong = wait.compareTo(LONGEST_WAIT) > 0 || wait.compareTo(allowance.left()) > 0;
            switch (failure.cause()) {
                case OVERFLOW, NO_TOOLS, NO_IMAGES, GARBLED_CALL -> {
                    return failure;
                }
                case KEY -> throw ended(Ending.AUTHENTICATION, failure);
                case QUOTA -> throw ended(Ending.USAGE_LIMIT, failure);
                case LASTING -> throw ended(Ending.PROVIDER, failure);
                case RATE, PASSING -> {
                    boolean rate = failure.cause() == Failure.Cause.RATE;
                    if (rate && wait.compareTo(LONGEST_WAIT) > 0) {
                        throw new Ended(Ending.USAGE_LIMIT, "it resets in " + Words.duration(wait.toMillis()) + ".");
                    }
                    if (tooLong || retry == RETRIES) {
                        throw ended(rate ? Ending.RATE_LIMIT : Ending.PROVIDER, failure);
                    }
                    allowance.pause(wait);
                }
            }
        }
    }

    Ended ended(Ending ending, Failure failure) {
        return new Ended(ending, endpoint + ": " + Output.printable(failure.message()));
    }

    private Outcome once(ChatRequest request) throws IOException {
        allowance.check();
        Exchange exchange = new Exchange(endpoint);
        FutureTask<Outcome> task = new FutureTask<>(() -> exchange.perform(request));
        Thread thread = new Thread(task, "model");
        thread.setDaemon(true);
        thread.start();
        Outcome outcome = null;
        try {
            outcome = await(task, exchange);
            return outcome;
        } finally {
            task.cancel(true);
            exchange.hangUp();
            (outcome instanceof Reply reply ? Optional.of(reply.count()) : exchange.estimate())
                    .ifPresent(allowance::charge);
        }
    }

    private Outcome await(FutureTask<Outcome> task, Exchange exchange) {
        while (exchange.silence().compareTo(LONGEST_SILENCE) < 0) {
            try {
                return task.get(Allowance.POLL.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                allowance.check();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                allowance.check();
            } catch (ExecutionException e) {
                throw new Ended(Ending.PROVIDER, endpoint + ": " + e.getCause());
            }
        }
        return new Failure(Failure.NO_STATUS, "the server fell silent", Optional.empty());
    }
}
