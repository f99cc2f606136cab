package dev.setpoint.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An agent's login file, lent to its private state folder for one turn. */
final class Login implements AutoCloseable {
    private final Path original;
    private final Path copy;
    private final Secrets secrets;
    private final String lent;

    Login(Path original, Path privateFolder, Secrets secrets) throws IOException {
        this.original = Host.real(original);
        this.copy = privateFolder.resolve(original.getFileName());
        this.secrets = secrets;
        this.lent = Disk.text(original);
        if (!lent.isEmpty()) {
            Disk.replace(copy, lent.getBytes(UTF_8));
            hide("", Json.lenient(lent), secrets);
        }
    }

    /** Registers the credentials among a file's values, so that they are never recorded. */
    static void hide(String name, JsonNode value, Secrets secrets) {
        if (value.isTextual() && name.matches("(?i).*(token|key|secret|password|authorization)|access|refresh")) {
            secrets.add(name.replaceAll("\\W", "_"), value.asText());
        }
        value.properties().forEach(field -> hide(field.getKey(), field.getValue(), secrets));
    }

    /**
     * Refreshing a login revokes the old token, so a refreshed one goes back to the user. Anything else that the agent
     * has made of the file is dropped.
     */
    @Override
    public void close() throws IOException {
        boolean plain = Host.real(copy).equals(copy) && Files.isRegularFile(copy) && Files.size(copy) < 1 << 20;
        String now = plain ? Disk.text(copy) : lent;
        if (!lent.isEmpty()
                && !now.equals(lent)
                && refreshes(Json.lenient(lent), Json.lenient(now))
                && Disk.text(original).equals(lent)) {
            hide("", Json.lenient(now), secrets);
            Disk.replace(original, now.getBytes(UTF_8));
        }
    }

    /** Whether {@code now} has all that {@code before} had, differing only in tokens and their times. */
    private static boolean refreshes(JsonNode before, JsonNode now) {
        return before.isObject()
                && before.properties().stream().allMatch(field -> {
                    JsonNode value = now.path(field.getKey());
                    boolean renewable = field.getKey()
                            .matches(
                                    "(?i)(access|refresh|id)_?token|access|refresh|.*expires.*|expiry_date|last_refresh|scopes|subscriptionType|rateLimitTier");
                    return field.getValue().equals(value)
                            || (renewable
                                    ? !value.isMissingNode()
                                            && !value.toString().equals("\"\"")
                                    : refreshes(field.getValue(), value));
                });
    }
}
