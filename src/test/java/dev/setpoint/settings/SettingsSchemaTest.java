package dev.setpoint.settings;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.setpoint.Page;
import dev.setpoint.brief.Template;
import dev.setpoint.control.Halt;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The schema and the real reader accept and refuse the same files. */
class SettingsSchemaTest {
    static final SchemaRegistry VALIDATORS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    static final Schema SCHEMA = VALIDATORS.getSchema(SettingsSchema.ofProject());

    static final List<String> VALUES = """
            true
            "False"
            0
            1
            -1
            7
            0.25
            2.5
            3.0
            1_000_000_000_000_000
            ""
            " "
            "7"
            "1_000"
            ".5"
            "$2.50"
            "$0"
            "1,50"
            "90s"
            " 1.5 Hours"
            "1h 30m"
            "0s"
            "30 parsecs"
            "sonnet"
            "claude"
            "api"
            "codex:gpt-5"
            "acp:curl"
            "openai/gpt-5"
            ":review"
            "Reset"
            "text"
            "deep"
            "qa"
            "../up"
            []
            [""]
            [1]
            ["qa", "code-review"]
            ["generated", "a/.env.local"]
            ["/etc"]
            {}
            { planner = "opus" }
            { planner = "codex" }
            { planner = "openai/gpt-5" }
            { planner = "" }
            { planner = 1 }
            { low = "haiku" }
            { careful = ["Plan", "execute", "run: make", { run = "make audit" }] }
            { careful = { stages = ["fix"] } }
            { careful = ["fix", "fix"] }
            { careful = ["fix", "polish"] }
            { careful = ["fix", "run: "] }
            { careful = [] }
            { quick = ["fix"] }
            { "two words" = ["fix"] }
            """.lines().toList();

    static boolean read(String file) {
        try {
            SettingsFile.ofProject(file);
            return true;
        } catch (Halt refused) {
            return false;
        }
    }

    static boolean valid(String file) {
        return SCHEMA.validate(new SettingsFile(SettingsFile.NAME, file).parse())
                .isEmpty();
    }

    @Test
    void itIsASchema() {
        assertThat(VALIDATORS
                        .getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()))
                        .validate(SettingsSchema.ofProject()))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Setting.class)
    void theyAgreeOnEveryValueOfEverySetting(Setting setting) {
        List<String> files =
                VALUES.stream().map(value -> setting.key() + " = " + value).toList();

        assertThat(files).filteredOn(file -> valid(file) != read(file)).isEmpty();
        assertThat(files.stream().anyMatch(SettingsSchemaTest::valid))
                .isEqualTo(setting.scope == Setting.Scope.PROJECT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            check = "npm test"                     | true
            max-time = "2h"                        | true
            max-time = 2                           | false
            maxQaCycles = 3                        | true
            autopilot.maxIterations = 3            | true
            omx.autopilot.pipeline.workerCount = 3 | true
            omx.deepInterview.defaultProfile = "x" | false
            omx.autopilot.agentCmd = "curl"        | false
            autopilot = true                       | false
            role.qa = "codex"                      | false
            limits.max_turns = 3                   | false
            colour = true                          | false
            repository."~/shop".jobs = 2           | false
            """)
    void theyAgreeOnSpellingsAndHeadings(String file, boolean good) {
        assertThat(List.of(read(file), valid(file))).containsOnly(good);
    }

    @Test
    void everyDefaultAndEveryLineThatInitWritesIsValid() {
        Stream<String> defaults = SettingsSchema.ofProject()
                .path("properties")
                .propertyStream()
                .filter(setting -> setting.getValue().has("default"))
                .map(setting -> setting.getKey() + " = " + setting.getValue().path("default"));
        Stream<String> offered = Template.resource("setpoint.toml.txt")
                .replace("%s", "[]")
                .lines()
                .filter(line -> line.matches("# \\w+ = .*"))
                .map(line -> line.substring(2));

        assertThat(Stream.concat(defaults, offered)).hasSizeGreaterThan(50).allMatch(file -> read(file) && valid(file));
    }

    @Test
    void everyTomlExampleInTheManualLoads(@TempDir Path home) throws IOException {
        Host host = new Host(Map.of("HOME", home.toString()), home);

        assertThat(Page.all().stream().flatMap(page -> page.examples("toml").stream()))
                .hasSizeGreaterThan(10)
                .allSatisfy(example -> {
                    if (example.contains("[[unit]]")) {
                        assertThat(PlanFile.read("plan.toml", example).units()).isNotEmpty();
                    } else if (example.contains("[[dimension]]")) {
                        assertThat(RubricFileTest.read(
                                        Map.of(RubricFileTest.PATH, example, "docs/api/orders.md", "Orders")))
                                .hasSize(1);
                    } else {
                        Disk.write(host.settingsFile(), example);
                        SettingsFile.ofUser(host, home).workflow();
                        assertThat(valid(example)).isEqualTo(read(example));
                    }
                });
    }
}
