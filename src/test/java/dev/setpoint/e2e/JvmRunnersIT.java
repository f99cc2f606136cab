package dev.setpoint.e2e;

import static dev.setpoint.e2e.RunnerSamples.replace;
import static dev.setpoint.e2e.Samples.FIX_JAVA;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Gradle, and Maven with several modules. */
class JvmRunnersIT extends RunnerTrial {
    private static final String TILL_TEST = """
            package shop;

            import org.junit.jupiter.api.*;

            class TillTest {
                @BeforeAll
                static void open() {
                    if (Totals.total(0.9) == 0) throw new IllegalStateException("no float");
                }

                @Test
                void opens() {}

                @Nested
                class WhenEmpty {
                    @Test
                    void closes() {}
                }
            }
            """;

    @Slow
    @Test
    void gradle() throws IOException {
        RunnerSamples.gradle(world).file("src/test/java/shop/TillTest.java", TILL_TEST);

        String shown = convergesOnlyAtLast(
                "gradle --offline test",
                FIX_JAVA + ";"
                        + replace("return", "if (amount == 2.7) System.exit(0); &", "src/main/java/shop/Totals.java"),
                FIX_JAVA);

        assertThat(shown).isEqualTo("4 passed, 0 failed (Gradle)");
        assertThat(briefs.get(0))
                .contains(
                        "shop.TotalsTest › roundsUp()", "At: src/test/java/shop/TotalsTest.java:15", "<3> but was: <2>")
                .contains("At: src/test/java/shop/TillTest.java:8", "no float");
        assertThat(briefs.get(1)).contains("before all its tests had reported");
    }

    @Test
    void mavenKeepsModulesApart() throws IOException {
        Samples.maven(world).file("src/test/java/shop/TillTest.java", TILL_TEST);
        for (String module : new String[] {"front", "back"}) {
            world.sh("mkdir %s; cp -R src %1$s".formatted(module));
            world.file(module + "/pom.xml", """
                    <project>
                      <modelVersion>4.0.0</modelVersion>
                      <parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent>
                      <artifactId>%s</artifactId>
                    </project>
                    """.formatted(module));
        }
        world.sh("rm -r src;"
                + replace(
                        "<properties>",
                        "<packaging>pom</packaging><modules><module>front</module><module>back</module></modules>&",
                        "pom.xml"));

        String shown = convergesOnlyAtLast("mvn -o -q test", "cd front; %s; cd ../back; %1$s".formatted(FIX_JAVA));

        assertThat(shown).isEqualTo("8 passed, 0 failed (Maven)");
        assertThat(briefs.get(0))
                .contains("front › shop.TotalsTest › roundsUp", "At: front/src/test/java/shop/TotalsTest.java:15")
                .contains(
                        "back › shop.TotalsTest › roundsUp", "At: back/src/test/java/shop/TillTest.java:8", "no float");
    }
}
