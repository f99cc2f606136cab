package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Json;
import dev.setpoint.settings.SettingsReference;
import dev.setpoint.settings.SettingsSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is generated from the code is current. With {@code -Dregenerate}, it is made so. */
class ReferenceTest {
    static final String REGENERATE = "./mvnw test -Dquick -Dtest=ReferenceTest -Dregenerate";

    @Test
    void commands() throws IOException {
        sections("docs/commands.md", Map.of("commands", CommandReference.commands()));
        sections("docs/options.md", Map.of("options", CommandReference.options()));
    }

    @Test
    void settings() throws IOException {
        sections(
                "docs/settings.md",
                SettingsReference.tables(CommandReference.parser("run")
                        .getCommandSpec()
                        .optionsMap()
                        .keySet()));
    }

    @Test
    void schema() throws IOException {
        current("setpoint.schema.json", Json.indented(SettingsSchema.ofProject()));
    }

    @Test
    void theManualSaysHowToRegenerate() {
        assertThat(Path.of("docs/architecture.md")).content().contains(REGENERATE);
    }

    static void sections(String file, Map<String, String> sections) throws IOException {
        String page = Files.readString(Path.of(file));
        for (Map.Entry<String, String> section : sections.entrySet()) {
            String mark = "<!-- generated: " + section.getKey() + " -->\n";
            assertThat(page).as(file).containsOnlyOnce(mark);
            int start = page.indexOf(mark) + mark.length();
            page = page.substring(0, start) + "\n" + section.getValue() + "\n"
                    + page.substring(page.indexOf("<!-- end -->", start));
        }
        current(file, page);
    }

    static void current(String file, String text) throws IOException {
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(Path.of(file), text);
        }
        assertThat(Path.of(file))
                .as("%s is generated; run %s", file, REGENERATE)
                .usingCharset(UTF_8)
                .hasContent(text);
    }
}
