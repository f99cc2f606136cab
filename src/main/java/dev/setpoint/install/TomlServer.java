package dev.setpoint.install;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The MCP server's table in Codex's config.toml. It is edited as text, which keeps comments, and each edit is proved by parsing it. */
record TomlServer(Path file, ObjectNode entry) implements Part {
    private static final String HEADER = "[ \\t]*\\[[ \\t]*mcp_servers[ \\t]*\\.[ \\t]*[\"']?setpoint[\"']?[ \\t]*";
    /** Our table or one under it, to its last value. Comments after that belong to what follows. */
    private static final Pattern TABLE = Pattern.compile(
            "(?m)(?:^\\r?\\n)?^" + HEADER + "[.\\]].*\\R?(?:(?:[ \\t]*(?:#.*)?\\R)*+[ \\t]*+[^\\[#\\s].*\\R?)*+");

    @Override
    public String name() {
        return "MCP server";
    }

    @Override
    public String addedTo(String text) throws IOException {
        ObjectNode wanted = parse(text);
        JsonNode present = wanted.at("/mcp_servers/setpoint");
        if (present.isMissingNode()) {
            ObjectNode keys = entry.deepCopy();
            // A reviewer that the server starts needs the key of the user's own provider.
            wanted.findValues("env_key").forEach(keys.withArrayProperty("env_vars")::add);
            String newline = text.contains("\r\n") ? "\r\n" : "\n";
            String table = "[mcp_servers.setpoint]" + newline
                    + keys.properties().stream()
                            .map(key -> key.getKey() + " = "
                                    + Json.text(key.getValue()).replace("\",\"", "\", \"") + newline)
                            .collect(joining());
            return proved(
                    text,
                    text + (text.isEmpty() ? "" : text.endsWith("\n") ? newline : newline + newline) + table,
                    true);
        }
        JsonServer.requireOurs(present, file);
        if (present.path("command").equals(entry.path("command"))) {
            return text;
        }
        String command = Matcher.quoteReplacement(Json.text(entry.path("command")));
        return proved(
                text,
                TABLE.matcher(text)
                        .replaceAll(table -> Matcher.quoteReplacement(table.group()
                                .replaceFirst(
                                        "(?m)^([ \\t]*command[ \\t]*=[ \\t]*)(\"(\\\\.|[^\"\\\\])*\"|'[^']*')",
                                        "$1" + command))),
                true);
    }

    @Override
    public String removedFrom(String text) throws IOException {
        return JsonServer.ours(parse(text).at("/mcp_servers/setpoint"))
                ? proved(text, TABLE.matcher(text).replaceAll(""), false)
                : text;
    }

    private String proved(String before, String after, boolean installed) throws IOException {
        try {
            ObjectNode result = read(after);
            JsonNode ours = result.at("/mcp_servers/setpoint");
            if ((installed ? ours.path("command").equals(entry.path("command")) : ours.isMissingNode())
                    && theRest(result).equals(theRest(read(before)))) {
                return after;
            }
        } catch (JsonProcessingException clash) {
            // An inline table can't be added to.
        }
        throw Installation.refusal(
                file,
                "writes its MCP servers in a way that Setpoint can't edit safely",
                "Give each server an [mcp_servers.NAME] table");
    }

    private static ObjectNode theRest(ObjectNode settings) {
        if (settings.get("mcp_servers") instanceof ObjectNode servers
                && servers.without("setpoint").isEmpty()) {
            settings.remove("mcp_servers");
        }
        return settings;
    }

    private ObjectNode parse(String text) {
        try {
            return read(text);
        } catch (JsonProcessingException e) {
            throw Installation.malformed(file, "TOML", e);
        }
    }

    private static ObjectNode read(String text) throws JsonProcessingException {
        return new TomlMapper().readValue(text.replaceFirst("^\uFEFF", ""), ObjectNode.class);
    }
}
