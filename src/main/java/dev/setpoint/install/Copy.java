package dev.setpoint.install;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A whole file. Its last line holds a hash of the rest, so that a namesake, or a copy that the user has edited, is never taken for ours.
 *
 * @param leader the file that decides whether this one is wanted: a skill's SKILL.md
 */
record Copy(Path file, String content, Path leader) implements Part {

    @Override
    public String name() {
        return file.toString().endsWith(".js") ? "hooks" : "skill";
    }

    @Override
    public String addedTo(String text) throws IOException {
        return theirs(text) || (!file.equals(leader) && new Copy(leader, "", leader).theirs(Disk.text(leader)))
                ? text
                : signed(content);
    }

    @Override
    public String removedFrom(String text) {
        return theirs(text) ? text : "";
    }

    boolean theirs(String text) {
        // Git may have given a project's copy other line endings.
        String plain = text.replace("\r\n", "\n");
        return !text.isEmpty()
                && !plain.equals(signed(plain.substring(0, plain.stripTrailing().lastIndexOf('\n') + 1)));
    }

    private String signed(String body) {
        String name = file.getFileName().toString();
        String mark = "From `setpoint install`, which leaves an edited copy alone. "
                + Json.hash(body).substring(0, 12);
        return body + (name.endsWith(".md") ? "<!-- " + mark + " -->" : (name.endsWith(".js") ? "// " : "# ") + mark)
                + "\n";
    }
}
