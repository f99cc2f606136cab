package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class OutputTest {

    @Property(seed = "1", tries = 100)
    void findsItsLinesAndKeepsTheEndHoweverTheStreamIsCut(
            @ForAll @IntRange(min = 1, max = 70_000) int chunk, @ForAll @IntRange(max = 9000) int noise)
            throws InterruptedException {
        String text = "ASK: 一\n" + "ASKED noise\n".repeat(noise) + "\nnot ASK: this\nASK: two";
        List<String> lines = new ArrayList<>();
        Output output = new Output(List.of("ASK:"), lines::add);

        output.drain(new ByteArrayInputStream(text.getBytes(UTF_8)) {
                    @Override
                    public synchronized int read(byte[] buffer, int from, int most) {
                        return super.read(buffer, from, Math.min(most, chunk));
                    }
                })
                .join();

        assertThat(lines).containsExactly("ASK: 一", "ASK: two");
        assertThat(text).endsWith(output.text().replace("…", ""));
        assertThat(output.text()).hasSizeBetween(Math.min(text.length(), 32_000), 32 * 1024 + 1);
    }
}
