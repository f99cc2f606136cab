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

        try (Login unused = new Login(original, folder.resolve("private"), secrets)) {
            assertThat(folder.resolve("private/auth.json")).hasContent(LOGIN);
            Files.writeString(folder.resolve("private/auth.json"), left);
        }

        assertThat(original).hasContent(returned ? left : LOGIN);
        assertThat(secrets.redact("it is the-old-token")).isEqualTo("it is [secret:refresh_token]");
    }
}
