package dev.setpoint.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Threads for work that mostly waits on other programs. Closing it waits for all that it was given. */
public final class Crew implements AutoCloseable {
    private final ExecutorService threads;
    private final List<CompletableFuture<Boolean>> given = new ArrayList<>();

    public interface Work<T> {
        T run() throws IOException;
    }

    public Crew(int size) {
        this.threads = Executors.newFixedThreadPool(size);
    }

    /** The results of {@code all}, in order, with at most {@code jobs} under way at once. */
    public static <T> List<T> doAll(int jobs, List<Work<T>> all) throws IOException {
        if (all.size() < 2) {
            return all.isEmpty() ? List.of() : List.of(all.getFirst().run());
        }
        try (Crew crew = new Crew(Math.min(jobs, all.size()))) {
            List<T> results = new ArrayList<>();
            for (CompletableFuture<T> result : all.stream().map(crew::start).toList()) {
                results.add(await(result));
            }
            return results;
        }
    }

    public <T> CompletableFuture<T> start(Work<T> work) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.run();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                threads);
        given.add(result.handle((value, failure) -> true));
        return result;
    }

    /** The result of whichever ends first. */
    public static <T> T first(Collection<CompletableFuture<T>> results) {
        CompletableFuture.anyOf(results.toArray(CompletableFuture[]::new))
                .handle((value, failure) -> true)
                .join();
        return await(
                results.stream().filter(CompletableFuture::isDone).findFirst().orElseThrow());
    }

    /** The result, or what the work threw. */
    private static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @Override
    public void close() {
        given.forEach(CompletableFuture::join);
        threads.shutdown();
    }
}
