package dev.setpoint.sensor.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Rewrites the code blocks in Rust's doc comments as test functions, each on the lines it came from. */
final class Doctests {
    private static final Set<String> EXCUSES = Words.of("no_run should_panic compile_fail");

    private Doctests() {}

    static String of(Source source) {
        String[] lines = new String[(int) source.text.lines().count() + 2];
        Arrays.fill(lines, "");
        boolean inBlock = false;
        boolean runs = false;
        int previous = 0;
        for (Node comment : source.comments) {
            String text = comment.text().stripTrailing();
            if (!text.startsWith("///") && !text.startsWith("//!")) {
                continue;
            }
            int line = source.line(comment) - 1;
            String content = text.substring(3).strip();
            if (content.startsWith("```")) {
                List<String> tags = Words.in(content);
                if (inBlock) {
                    lines[line] = runs ? "}" : "";
                } else {
                    runs = tags.stream()
                            .allMatch(tag -> tag.equals("rust") || tag.startsWith("edition") || EXCUSES.contains(tag));
                    String excuse = tags.stream()
                            .filter(EXCUSES::contains)
                            .map(tag -> "#[ignore(" + tag + ")] ")
                            .collect(Collectors.joining());
                    lines[line] = runs ? "#[test] " + excuse + "fn doctest() {" : "";
                }
                inBlock = !inBlock;
            } else if (inBlock && runs) {
                lines[line] = content.equals("#") || content.startsWith("# ") ? content.substring(1) : content;
            }
            previous = line;
        }
        if (inBlock && runs) {
            lines[previous + 1] = "}";
        }
        return String.join("\n", lines).stripTrailing();
    }
}
