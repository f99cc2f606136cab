package dev.setpoint.brief;

import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A diff in the room that a brief has for it. The files share that room, so that a lock file can't crowd out the code. */
final class Patch {
    private static final Pattern FILE = Pattern.compile("(?md)^(?=diff --git )");

    /** Less of a file than this shows only its heading. */
    private static final int LEAST_SHOWN = 1000;

    private Patch() {}

    /** {@code diff} quoted, in about {@code room} characters, and then each file that isn't shown whole. */
    static String within(String diff, int room) {
        if (diff.length() <= room) {
            return Sheet.quoted(diff);
        }
        List<String> files = FILE.splitAsStream(diff).toList();
        int share = Math.max(LEAST_SHOWN, share(files, room));
        StringBuilder shown = new StringBuilder();
        List<String> cut = new ArrayList<>();
        int left = room;
        for (String file : files) {
            int taken = Math.min(file.length(), share);
            boolean fits = taken <= left;
            if (fits) {
                left -= taken;
                shown.append(Words.head(file, share)).append(file.length() > share ? "\n" : "");
            }
            if (!fits || file.length() > share) {
                cut.add(summary(file));
            }
        }
        return Sheet.quoted(shown.toString())
                + "\n\nThis is not the whole change. " + Words.count(cut.size(), "file")
                + " did not fit, so read them yourself before you approve; `git status` lists every changed file.\n\n"
                + Sheet.quoted(Words.head(String.join("\n", cut), Math.max(LEAST_SHOWN, room / 4)));
    }

    /** The most that each file may take, once the small ones have taken only what they need. */
    private static int share(List<String> files, int room) {
        int left = room;
        int waiting = files.size();
        for (int length : files.stream().map(String::length).sorted().toList()) {
            if (length > left / waiting) {
                break;
            }
            left -= length;
            waiting--;
        }
        return left / waiting;
    }

    private static String summary(String file) {
        List<String> changed =
                file.lines().dropWhile(line -> !line.startsWith("@@")).toList();
        return Words.line(file.lines().findFirst().orElse("").replaceFirst(".* (\"?)b/", "$1"), 300)
                + " (+" + changed.stream().filter(line -> line.startsWith("+")).count()
                + " -" + changed.stream().filter(line -> line.startsWith("-")).count() + ")";
    }
}
