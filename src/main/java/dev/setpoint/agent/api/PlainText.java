package dev.setpoint.agent.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
import java.util.stream.Stream;

/** The format for a model that can't call tools: it is shown the files that its task names, and answers with files. */
final class PlainText {
    private static final Pattern PATH = Pattern.compile("[\\w./@+-]*\\w\\.\\w+");
    private static final Pattern REQUEST = Pattern.compile("(READ|FIND|LIST|RUN): *`?(.*?)`?");
    private static final Pattern FENCE = Pattern.compile("(`{3,})[^`]*");
    private static final Pattern LABEL = Pattern.compile(
            "[#*` ]*(?:(?i:file): *)?[*`]*([\\w./@+-]*[./][\\w./@+-]*\\w|[A-Z]\\w*file)[*`: ]*|(?i:file): *(.+)");
    private static final String SEARCH = "<<<<< SEARCH";
    private static final Pattern CHANGE =
            Pattern.compile("(?ms)^<{5,9} SEARCH *\n(.*?)^={5,9} *\n(.*?)^>{5,9} REPLACE *$");

    private final Desk desk;
    private final Map<String, String> shown = new LinkedHashMap<>();

    PlainText(Desk desk) {
        this.desk = desk;
    }

    /** The files that {@code task} names, as many as fit in {@code most} characters. The first that it names comes last. */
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
                    all.insert(
                            0, desk.locate(path) + "\n" + fence + "\n" + text.stripTrailing() + "\n" + fence + "\n\n");
                }
            } catch (Mistake | FileSystemException noFile) {
                // Most words with a dot in them name none.
            }
        }
        return all.isEmpty() ? "" : "\n\n## Files\n\n" + all;
    }

    /** A code block, and the last line above it. */
    private record Block(String above, String fence, String content) {}

    /**
     * What a reply asks for, in order. A block that is never closed, or belongs to no file, asks for nothing; nor does any if
     * the role doesn't write, since it may well quote a file.
     */
    List<Call> calls(String reply, boolean writes) throws Mistake {
        List<Call> calls = new ArrayList<>();
        List<Block> unnamed = new ArrayList<>();
        List<String> lines = reply.lines().toList();
        String before = "";
        String prose = "";
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at).strip();
            Matcher fence = FENCE.matcher(line);
            Matcher request = REQUEST.matcher(line);
            if (fence.matches()) {
                int end = end(lines, at, fence.group(1));
                Block block = new Block(before, line, String.join("\n", lines.subList(at + 1, end)) + "\n");
                at = end;
                Optional<String> path = named(block);
                if (path.isEmpty() && block.fence().equals("```") && !prose.isEmpty()) {
                    throw new Mistake(
                            "It is unclear where " + prose + " ends. Put it between fences of four backticks.");
                }
                if (writes && end < lines.size()) {
                    if (path.isPresent()) {
                        calls.addAll(changes(path.get(), block.content()));
                        prose = fence.group(1).length() == 3 && path.get().matches("(?i).*\\.(md|mdx|markdown)")
                                ? path.get()
                                : "";
                    } else {
                        unnamed.add(block);
                    }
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
        if (calls.stream().noneMatch(Call::writes)) {
            calls.addAll(0, guessed(unnamed));
        }
        return calls;
    }

    /** The changes in a reply that was cut off, if that was outside any code block. */
    List<Call> wholeChanges(String reply) {
        long fences = reply.lines()
                .filter(line -> FENCE.matcher(line.strip()).matches())
                .count();
        try {
            return fences % 2 == 0
                    ? calls(reply, true).stream().filter(Call::writes).toList()
                    : List.of();
        } catch (Mistake unclear) {
            return List.of();
        }
    }

    /** The line that closes the block opened at {@code start}. A fence that names a language opens another inside it. */
    private static int end(List<String> lines, int start, String fence) {
        int depth = 1;
        for (int at = start + 1; at < lines.size(); at++) {
            String line = lines.get(at).stripTrailing();
            depth += line.equals(fence) ? -1 : line.matches(fence + " ?\\w[^`]*") ? 1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return lines.size();
    }

    private static Call read(String what) {
        String[] parts = what.split(" from=", 2);
        return Call.of("read", Map.of("path", parts[0], "from", parts.length > 1 ? parts[1] : "1"));
    }

    private static Optional<String> named(Block block) {
        Matcher label = LABEL.matcher(block.above());
        return block.above().length() < 300 && label.matches()
                ? Optional.of(requireNonNullElse(label.group(1), label.group(2)))
                : Optional.empty();
    }

    /**
     * Small models forget the name. Then a block that is one definition replaces the one that opens with the same line, and any
     * other of several lines is for the shown file that starts as it does.
     */
    private List<Call> guessed(List<Block> blocks) throws Mistake {
        List<Call> calls = new ArrayList<>();
        for (Block block : blocks) {
            String content = block.content();
            String opening = firstLine(content);
            if (content.strip().lines().count() < 2) {
                continue;
            }
            for (Map.Entry<String, String> file : shown.entrySet()) {
                String old = definition(file.getValue(), opening);
                if (definition(content, opening).equals(content.strip())) {
                    if (!old.isEmpty()) {
                        calls.add(Call.of("edit", Map.of("path", file.getKey(), "old", old, "new", content.strip())));
                    }
                } else if (firstLine(file.getValue()).equals(opening)) {
                    calls.addAll(changes(file.getKey(), content));
                }
            }
        }
        if (calls.size() > 1
                || (calls.isEmpty()
                        && blocks.stream().anyMatch(block -> block.content().contains(SEARCH)))) {
            throw new Mistake("Give each file once, with its path on the line above its code block.");
        }
        return calls;
    }

    /** The line {@code opening} of {@code text}, if it is at the margin, with what is indented under it and what closes that. */
    private static String definition(String text, String opening) {
        List<String> rest = text.lines()
                .dropWhile(line -> !line.stripTrailing().equals(opening))
                .toList();
        return Stream.concat(
                        rest.stream().limit(1),
                        rest.stream().skip(1).takeWhile(line -> line.matches("|[\\s})\\]].*|end")))
                .collect(joining("\n"))
                .strip();
    }

    private static String firstLine(String text) {
        return text.strip().lines().findFirst().orElse("").strip();
    }

    private static List<Call> changes(String path, String content) throws Mistake {
        if (!content.contains(SEARCH)) {
            return List.of(Call.of("write", Map.of("path", path, "content", content)));
        }
        if (CHANGE.matcher(content).results().count() != content.split(SEARCH, -1).length - 1) {
            throw new Mistake(
                    "Each change to " + path + " needs its three lines: <<<<<<< SEARCH, ======= and >>>>>>> REPLACE.");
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
