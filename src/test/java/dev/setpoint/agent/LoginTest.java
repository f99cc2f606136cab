package dev.setpoint.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
    static final String LOGIN = "{\"account\":\"me\",\"tokens\":{\"refresh_token\":\"the-old-token\"}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"account":"me","tokens":{"refresh_token":"the-new-token"}}     | true
            {"account":"another","tokens":{"refresh_token":"the-new-token"}} | false
            {"account":"me","tokens":{"refresh_token":""}}                  | false
            {"account":"me"}                                                | false
            rubbish                                                         | false
            """)
    void onlyARefreshedLoginGoesBackToTheUser(String left, boolean returned, @TempDir Path temporary)
            throws IOException {
        Path folder = temporary.toRealPath();
        Path original = Files.writeString(folder.resolve("auth.json"), LOGIN);
        Secrets secrets = new Secrets(Map.of());

        try (var _ = new Login(original, folder.resolve("private"), secrets)) {
            assertThat(folder.resolve("private/auth.json")).hasContent(LOGIN);
            Files.writeString(folder.resolve("private/auth.json"), left);
        }

        assertThat(original).hasContent(returned ? left : LOGIN);
        assertThat(secrets.redact("it is the-old-token")).isEqualTo("it is [secret:refresh_token]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"access_token\":\"%1$s\",\"refresh_token\":\"the-same-token\",\"expiry_date\":%2$d}",
                "{\"openai\":{\"type\":\"oauth\",\"access\":\"%1$s\",\"refresh\":\"%1$s-too\",\"expires\":%2$d}}"
            })
    void geminisAndOpencodesLoginsAreRefreshedAndHiddenToo(String login, @TempDir Path temporary) throws IOException {
        Path folder = temporary.toRealPath();
        Path original = Files.writeString(folder.resolve("auth.json"), login.formatted("the-old-token", 1));
        Secrets secrets = new Secrets(Map.of());

        try (var _ = new Login(original, folder.resolve("private"), secrets)) {
            Files.writeString(folder.resolve("private/auth.json"), login.formatted("the-new-token", 2));
        }

        assertThat(original).hasContent(login.formatted("the-new-token", 2));
        assertThat(secrets.redact("the-old-token, the-new-token")).doesNotContain("the-old-token", "the-new-token");
    }
}
