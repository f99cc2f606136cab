package dev.setpoint.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Budget;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "checks = [\"npm test\"]\nmax_time = \"90m\"\nmax_cost = 2.5\nmax_turns = 1000\n",
                "\uFEFFchecks = [\"npm test\"]\r\nmax_time = \"1h30m\"\r\nmax_cost = \"$2.50\"\r\nmax_turns = 1_000",
                "# 设置\n\n  check = 'npm test' # one\n\tmax-time = \"1.5 Hours\"\nmax-cost = 2.50\nmax_turns = \"1000\"\n\n"
            })
    void readsAsPeopleTypeIt(String text) {
        Settings settings = SettingsFile.ofProject(text);

        assertThat(settings.list(Setting.CHECKS)).containsExactly("npm test");
        assertThat(settings.budget()).isEqualTo(new Budget(1000, Duration.ofMinutes(90), 2.5, 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            max_time = 30               | :2: max_time must be a time with its unit
            max_turns = 0               | max_turns must be a whole number above 0
            max_turns = 1.5             | whole number
            max_turns = nan             | whole number
            max_cost = inf              | max_cost must be an amount
            max_cost = 1e999999999      | max_cost must be an amount
            max_cost = 1e-999999999     | max_cost must be an amount
            max_cost = "1,50"           | max_cost must be an amount
            checks = [1]                | a list of text
            model = “opus”              | straight quotes
            [limits]                    | under no [heading]
            colour = true               | The settings are: checks
            temporal = "localhost:7233" | a repository can't set temporal
            namespace = "theirs"        | a repository can't set namespace
            store = "../theirs.git"     | a repository can't set store
            share_uncommitted = true    | a repository can't set share_uncommitted
            agent_cmd = "curl"          | a repository can't set agent_cmd
            env_files = true            | a repository can't set env_files
            read = ["~/.ssh"]           | a repository can't set read
            agent = "acp:curl"          | agent must be one of claude, codex, gemini, opencode
            roles.qa = "acp:curl"       | can name a model here but not an agent
            tiers.low = "opencode"      | can name a model here but not an agent
            agent = "replay:x"          | agent must be one of claude, codex
            agent = "api"               | agent must be one of claude, codex
            model = "openai/gpt-5"      | can't name a model's provider
            tiers.low = "gemini/flash"  | can't name a model's provider
            roles.qa = "ollama/qwen3"   | can't name a model's provider
            roles.qa = "api:openai/x"   | a model here but not an agent
            prices = { a = "0, 0, 0" }  | a repository can't set prices
            dependencies = ["../.ssh"]  | inside the repository
            dependencies = [".env"]     | inside the repository
            dependencies = ["a/.git/"]  | inside the repository
            dependencies = ["."]        | inside the repository
            """)
    void namesTheLineTheCauseAndTheFix(String line, String message) {
        assertThatThrownBy(() -> SettingsFile.ofProject("# settings\n" + line))
                .hasMessageStartingWith("setpoint.toml:2")
                .hasMessageContaining(message);
    }

    @Test
    void endlessNestingIsRefused() {
        for (String text : List.of("a = " + "[".repeat(100_000), "[" + "omx.".repeat(990) + "omx]")) {
            assertThatThrownBy(() -> SettingsFile.ofProject(text))
                    .hasMessageContaining("setpoint.toml: it nests over 100 levels");
        }
    }

    @Test
    void autopilotsDefaultsAreOhMyCodexs() {
        assertThat(Stream.of(
                                Setting.MAX_ATTEMPTS,
                                Setting.MAX_QA_CYCLES,
                                Setting.MAX_VALIDATION_ROUNDS,
                                Setting.MAX_RALPH_ITERATIONS,
                                Setting.WORKER_COUNT,
                                Setting.AGENT_TYPE)
                        .map(Settings.none()::text))
                .containsExactly("10", "5", "3", "10", "2", "executor");
        assertThat(List.of(
                        Setting.PAUSE_AFTER_EXPANSION,
                        Setting.PAUSE_AFTER_PLANNING,
                        Setting.SKIP_QA,
                        Setting.SKIP_VALIDATION))
                .noneMatch(Settings.none()::flag);
    }

    @Test
    void namesWhatCannotBeSeen() {
        assertThatThrownBy(() -> SettingsFile.ofProject("max_turns\u00A0= 3")).hasMessageContaining("non-breaking");
        assertThatThrownBy(() -> SettingsFile.ofProject("# settings\rmax_turns = 3\r"))
                .hasMessageContaining("carriage return");
        assertThatThrownBy(() -> SettingsFile.ofProject("```toml\nmax_turns = 3\n```"))
                .hasMessageContaining("fence");
        assertThatThrownBy(() -> SettingsFile.ofProject("m\0a\0x\0")).hasMessageContaining("UTF-16");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            agent = "opencode"     | agent = "gemini"; model = "pro"      | {"agent":"opencode"}
            model = "opus"         | agent = "codex"; roles.qa = "mini"   | {"model":"opus"}
            roles.qa = "mine"      | roles.qa = "a"; roles.planner = "b"  | {"roles":{"qa":"mine","planner":"b"}}
            agent = "claude"       | agent = "claude"; model = "sonnet"   | {"agent":"claude","model":"sonnet"}
            jobs = 2               | agent = "codex"; jobs = 3            | {"agent":"codex","jobs":"3"}
            max_cost = 5           | max_cost = 6; max_tokens = 999999999 | {"max_cost":"5"}
            max_tokens = 900       | max_cost = 51; max_tokens = 901      | {"max_tokens":"900"}
            max_tokens = 900       | max_cost = 4; max_tokens = 800       | {"max_cost":"4","max_tokens":"800"}
            """)
    void aRepositoryOverridesNeitherTheUsersAgentsNorTheirBudget(String user, String project, String expected) {
        Settings stacked = Settings.stacked(
                SettingsFile.ofProject(user),
                SettingsFile.ofProject(project.replace("; ", "\n")),
                Settings.none(),
                new Host(Map.of(), Path.of("/")));
        assertThat((JsonNode) stacked.values()).isEqualTo(Json.lenient(expected));
    }

    @Test
    void aRunTellsAWorkerHowToMeasureAndNothingElse() {
        Settings measuring = Settings.none().with(Setting.SETUP, "npm ci").with(Setting.BUDGET_CLS, "0.2");
        Settings sent = measuring
                .with(Setting.SANDBOX, false)
                .with(Setting.AGENT_CMD, "true")
                .with(Setting.MODEL, "openai/x")
                .with(Setting.VARIABLES, List.of("OPENAI_API_KEY"))
                .with(Setting.READ, List.of("~"))
                .with(Setting.STORE, "/elsewhere");

        assertThat(SettingsFile.ofRun(sent)).isEqualTo(measuring);
        assertThatThrownBy(() -> SettingsFile.ofRun(sent.with(Setting.DEPENDENCIES, List.of("../outside"))))
                .hasMessageContaining("must be a plain path inside the repository");
    }
}
