package dev.setpoint.agent.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.setpoint.agent.api.Call.Mistake;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format for a model that can't call tools: it is shown the files that its task names, and answers with files. */
final class PlainText {
    private static final Pattern PATH = Pattern.compile("[\\w./@+-]*\\w\\.\\w+");
    private static final Pattern REQUEST = Pattern.compile("(READ|FIND|LIST|RUN): *`?(.*?)`?");
    private static final Pattern FENCE = Pattern.compile("(`{3,})[^`]*");
    private static final Pattern LABEL = Pattern.compile(
            "[#*` ]*(?:(?i:file): *)?[*`]*([\\w./@+-]*[./][\\w./@+-]*\\w|[A-Z]\\w*file)[*`: ]*|(?i:file): *(.+)");
    private static final Pattern CHANGE =
            Pattern.compile("(?ms)^<{5,9} SEARCH *\n(.*?)^={5,9} *\n(.*?)^>{5,9} REPLACE *$");

    private final Desk desk;
    private final Map<String, String> shown = new LinkedHashMap<>();

    PlainText(Desk desk) {
        this.desk = desk;
    }

    /** The files that {@code task} names, as many as fit in {@code most} characters. */
    String files(String task, int most) throws IOException {
        shown.clear();
        StringBuilder all = new StringBuilder();
        for (String path : PATH.matcher(task)
                .results()
                .map(MatchResult::group)
                .distinct()
                .limit(200)
                .toList()) {
            try {
                String text = desk.text(path);
                if (all.length() + text.length() <= most && shown.putIfAbsent(desk.locate(path), text) == null) {
                    String fence = text.contains("```") ? "````" : "```";
                    all.append(desk.locate(path) + "\n" + fence + "\n" + text.stripTrailing() + "\n" + fence + "\n\n");
                }
            } catch (Mistake | FileSystemException noFile) {
                // Most words with a dot in them name none.
            }
        }
        return all.isEmpty() ? "" : "## Files\n\n" + all;
    }

    /** What a reply asks for, in order. A block that is never closed, or belongs to no file, asks for nothing. */
    List<Call> calls(String reply) {
        List<Call> calls = new ArrayList<>();
        List<String> lines = reply.lines().toList();
        String before = "";
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at).strip();
            Matcher fence = FENCE.matcher(line);
            Matcher request = REQUEST.matcher(line);
            if (fence.matches()) {
                List<String> block = lines.stream()
                        .skip(at + 1L)
                        .takeWhile(inner -> !inner.stripTrailing().equals(fence.group(1)))
                        .toList();
                at += block.size() + 1;
                String content = String.join("\n", block) + "\n";
                if (at < lines.size()) {
                    owner(before, content).ifPresent(path -> calls.addAll(changes(path, content)));
                }
            } else if (request.matches()) {
                calls.add(
                        switch (request.group(1)) {
                            case "READ" -> read(request.group(2));
                            case "FIND" -> Call.of("search", Map.of("pattern", request.group(2)));
                            case "LIST" -> Call.of("list", Map.of("path", request.group(2)));
                            default -> Call.of("shell", Map.of("command", request.group(2)));
                        });
            }
            before = line.isEmpty() ? before : line;
        }
        return calls;
    }

    /** Whether a reply ends outside any code block. */
    static boolean closed(String reply) {
        return reply.lines()
                                .filter(line -> FENCE.matcher(line.strip()).matches())
                                .count()
                        % 2
                == 0;
    }

    private static Call read(String what) {
        String[] parts = what.split(" from=", 2);
        return Call.of("read", Map.of("path", parts[0], "from", parts.length > 1 ? parts[1] : "1"));
    }

    /** The file named above a block. Small models forget the name, so else it is the one shown file that starts as the block does. */
    private Optional<String> owner(String above, String content) {
        Matcher label = LABEL.matcher(above);
        if (above.length() < 300 && label.matches()) {
            return Optional.of(requireNonNullElse(label.group(1), label.group(2)));
        }
        List<String> alike = shown.keySet().stream()
                .filter(path -> !content.isBlank()
                        && firstLine(requireNonNull(shown.get(path))).equals(firstLine(content)))
                .toList();
        return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
    }

    private static String firstLine(String text) {
        return text.strip().lines().findFirst().orElse("").strip();
    }

    private static List<Call> changes(String path, String content) {
        if (!content.contains("<<<<< SEARCH")) {
            return List.of(Call.of("write", Map.of("path", path, "content", content)));
        }
        // The line break before a marker belongs to the marker, since a file's last line may have none.
        return CHANGE.matcher(content)
                .results()
                .map(change -> Call.of(
                        "edit",
                        Map.of(
                                "path", path,
                                "old", change.group(1).replaceFirst("\n\\z", ""),
                                "new", change.group(2).replaceFirst("\n\\z", ""))))
                .toList();
    }
}
