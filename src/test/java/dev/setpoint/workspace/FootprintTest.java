package dev.setpoint.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FootprintTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true                                        | NONE
            touch src/deep/new; rm src/deep/new         | NONE
            mkdir src/deep/mount                        | NONE
            touch new                                   | SOME
            touch src/deep/.new; touch -d 2001-01-01 src/deep | SOME
            mkdir -p src/out; touch src/out/new         | SOME
            mkdir ../empty; ln -s ../../empty src/link  | SOME
            mv src ../moved; ln -s ../moved src         | UNKNOWN
            rm -r src/deep                              | UNKNOWN
            """)
    void whateverAJobLeavesIsSeen(String job, Footprint.Litter litter) throws Exception {
        assertThat(after(job).sweep()).isEqualTo(litter);
        assertThat(folder.resolve("files/src/deep/mount")).doesNotExist();
    }

    @Test
    void nothingIsSweptThroughALink() throws Exception {
        after("mv src ../moved; mkdir ../moved/theirs; ln -s ../moved src").sweep();

        assertThat(folder.resolve("moved/theirs")).isDirectory();
    }

    @Test
    void aFileThatWasPutBackWithItsDateIsStillTouched() throws Exception {
        Footprint footprint = after("sleep 0.02; cp -p top ../kept; echo other > top; cp -p ../kept top");

        assertThat(footprint.touched()).containsExactly("top");
    }

    private Footprint after(String job) throws IOException, InterruptedException {
        Path root = folder.resolve("files");
        Set<String> paths = Set.of("top", "src/deep/code");
        for (String path : paths) {
            Disk.write(root.resolve(path), path);
        }
        Footprint footprint =
                new Footprint(root, paths, Footprint.changeTime(Files.createFile(folder.resolve("mark"))));
        assertThat(new ProcessBuilder("sh", "-ec", job)
                        .directory(root.toFile())
                        .start()
                        .waitFor())
                .isZero();
        return footprint;
    }
}
