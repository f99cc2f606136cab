package dev.setpoint.settings;

import dev.setpoint.journal.Disk;
import dev.setpoint.plan.Plan;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A plan as a file: TOML or a Markdown checklist that the user wrote, or a planner's plan for the user to edit. */
public final class PlanFile {
    static final int MOST_BYTES = 2 * 1024 * 1024;

    private static final Pattern FIRST_SIGN = Pattern.compile(
            "(?m)^\\h*+(?:(?<toml>\\[\\[|\\[units?]|(?:units?|goal)\\h*=)|[-*+]\\h|\\d+[.)]\\h|\\[[ xX]?])");

    private PlanFile() {}

    /** The plan in a file that the user knows as {@code name}, without any key. */
    public static Plan read(Path file, String name, Secrets secrets) throws IOException {
        if (Files.size(file) > MOST_BYTES) {
            throw new UserFile(name, "")
                    .fault(UserFile.NO_LINE, "a plan is at most 2 MB of text. Split it, and run the parts in turn.");
        }
        return read(name, secrets.redact(Disk.text(file)));
    }

    /** The units that are still to do. Halts with the line, the cause and the fix if the file is no valid plan. */
    static Plan read(String name, String text) {
        UserFile file = new UserFile(name, text);

        return (isToml(file) ? TomlPlan.read(file) : Checklist.read(file)).plan();
    }

    /** TOML that {@link #read} turns back into {@code plan}. */
    public static String write(Plan plan) {
        return PlanPrinter.print(plan);
    }

    private static boolean isToml(UserFile file) {
        String name = file.name().toLowerCase(Locale.ROOT);
        if (name.endsWith(".toml") || name.endsWith(".md") || name.endsWith(".markdown")) {
            return name.endsWith(".toml");
        }
        Matcher sign = FIRST_SIGN.matcher(file.text());
        return sign.find() && sign.group("toml") != null;
    }
}
