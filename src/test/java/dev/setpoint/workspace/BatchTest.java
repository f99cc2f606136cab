package dev.setpoint.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchTest {
    @Test
    void aCallerReturnsOnlyOnceItsItemIsDone() throws IOException {
        Set<Integer> done = ConcurrentHashMap.newKeySet();
        Batch<Integer> batch = new Batch<>(items -> {
            LockSupport.parkNanos(2_000_000);
            if (items.contains(7)) {
                throw new IOException("refused");
            }
            done.addAll(items);
        });

        List<Boolean> truthful = Crew.doAll(
                16,
                IntStream.range(0, 64)
                        .<Crew.Work<Boolean>>mapToObj(number -> () -> {
                            try {
                                batch.add(number % 32);
                                return done.contains(number % 32);
                            } catch (IOException refused) {
                                return true;
                            }
                        })
                        .toList());

        assertThat(truthful).hasSize(64).containsOnly(true);
        batch.add(99);
        assertThat(done).contains(99).doesNotContain(7);
    }
}
