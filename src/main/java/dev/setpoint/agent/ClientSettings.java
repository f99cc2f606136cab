package dev.setpoint.agent;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;

/** A client's own settings, in JSON that may have comments and trailing commas. */
final class ClientSettings {
    private final ObjectNode all = Json.object();

    /** Lays a file over what has been read so far. It need not exist. */
    ClientSettings read(Path file) throws IOException {
        return read(file.toString(), Disk.text(file));
    }

    ClientSettings read(String source, String text) {
        try {
            if (!text.isBlank()) {
                JsonMapper.builder()
                        .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                        .build()
                        .readerForUpdating(all)
                        .readValue(text.replace("\uFEFF", ""));
            }
            return this;
        } catch (JsonProcessingException e) {
            // The parser's own message could quote a key.
            throw Reason.SETTINGS.halt(source + " is not valid JSON"
                    + (e.getLocation() == null
                            ? ""
                            : " at line " + e.getLocation().getLineNr())
                    + ". Mend it, then resume.");
        }
    }

    /** Only the settings at these paths, such as {@code /model/name}. */
    ObjectNode only(String... paths) {
        ObjectNode kept = Json.object();
        for (String path : paths) {
            int last = path.lastIndexOf('/');
            if (!all.at(path).isMissingNode()) {
                (last == 0 ? kept : kept.withObject(path.substring(0, last)))
                        .set(path.substring(last + 1), all.at(path));
            }
        }
        return kept;
    }
}
