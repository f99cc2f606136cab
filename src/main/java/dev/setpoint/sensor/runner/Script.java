package dev.setpoint.sensor.runner;

import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a check really runs, followed through package scripts, make rules and the repository's shell scripts.
 *
 * @param calls the programs at the ends of those chains
 * @param definition the parts of the repository that say so, which are as much the check as its command is
 */
public record Script(List<Call> calls, List<Configuration> definition) {
    private static final Pattern NAMED_LIKE_A_CHECK = Pattern.compile(
            "(?i)(.*[/_.-])?(run_?)?(tests?|checks?|verify|specs?|ci|lint|validate|smoke|e2e|selftest)([/_.-].*)?");
    private static final int DEEPEST = 50;

    /** One simple command, and the folder that it runs in. */
    public record Call(String folder, List<String> words) {

        /** Whether any word, less its folder, matches: {@code npx jest}, {@code python -m pytest} and {@code ./mvnw} all count. */
        public boolean names(String regex) {
            return words.stream()
                    .anyMatch(word -> word.substring(word.lastIndexOf('/') + 1).matches(regex));
        }

        /** The words after the first that {@link #names} matches. */
        public List<String> after(String regex) {
            return words.stream()
                    .dropWhile(
                            word -> !word.substring(word.lastIndexOf('/') + 1).matches(regex))
                    .skip(1)
                    .toList();
        }

        /** Whether it runs in {@code folder}, with nothing after the program but words that match {@code harmless}. */
        boolean runsAll(String folder, String program, String harmless) {
            return this.folder.equals(folder)
                    && names(program)
                    && after(program).stream().allMatch(word -> word.matches(harmless + "|\\d?>.*"));
        }
    }

    public static Script of(String command, String folder, Project project) throws IOException {
        Script script = new Script(new ArrayList<>(), new ArrayList<>());
        script.follow(command, folder, project, new HashSet<>(), 0);
        script.definition.addAll(SetupFiles.of(script.calls, project));
        return script;
    }

    /** The calls that name a program. */
    public List<Call> of(String regex) {
        return calls.stream().filter(call -> call.names(regex)).toList();
    }

    private void follow(String text, String start, Project project, Set<List<String>> followed, int depth)
            throws IOException {
        // A script with subcommands calls itself, often many times.
        if (depth > DEEPEST || !followed.add(List.of(start, text))) {
            return;
        }
        String folder = start;
        for (List<String> words : Shell.commands(text)) {
            Call call = new Call(folder, words);
            String file = words.stream().anyMatch(word -> word.indexOf('\0') >= 0)
                    ? ""
                    : Project.join(
                            folder,
                            Shell.script(words)
                                    .replace(project.store().checkout().root() + "/", ""));
            List<PackageScripts.Entry> entries = PackageScripts.reachedBy(call, project);
            for (PackageScripts.Entry entry : entries) {
                definition.add(entry.definition());
                follow(entry.text(), entry.folder(), project, followed, depth + 1);
            }
            if (words.getFirst().equals("cd") && words.size() == 2) {
                folder = words.get(1).contains("$") || file.isEmpty() ? folder : Project.join(folder, words.get(1));
            } else if (words.getFirst().matches("(ba)?sh")
                    && words.size() > 2
                    && words.get(1).matches("-\\w*c")) {
                follow(words.get(2), folder, project, followed, depth + 1);
            } else if (entries.isEmpty()) {
                calls.add(call);
                if (words.getFirst().equals("make")) {
                    followMake(call, project, followed, depth);
                } else if (project.has(file)) {
                    followFile(file, folder, project, followed, depth);
                }
            }
        }
    }

    /** A script named like a check is the check. Any other may be the very program that is to be mended. */
    private void followFile(String file, String folder, Project project, Set<List<String>> followed, int depth)
            throws IOException {
        if (NAMED_LIKE_A_CHECK.matcher(file).matches()) {
            definition.add(Configuration.file("/" + file));
        }
        String text = project.text(file);
        if (!file.matches("(.*/)?(mvnw|gradlew)")
                && (file.endsWith(".sh") || text.lines().limit(1).anyMatch(line -> line.matches("#!.*sh\\b.*")))) {
            follow(text, folder, project, followed, depth + 1);
        }
    }

    private void followMake(Call call, Project project, Set<List<String>> followed, int depth) throws IOException {
        String file = Project.join(call.folder(), "Makefile");
        String text = project.text(file);
        Deque<String> targets = call.words().stream()
                .skip(1)
                .filter(word -> word.matches("[\\w.][\\w.-]*"))
                .collect(Collectors.toCollection(ArrayDeque::new));
        for (Set<String> seen = new HashSet<>(); !targets.isEmpty(); ) {
            String target = targets.pop();
            String rule = "(?m)^" + Pattern.quote(target) + "[ \\t]*:(?!=)(.*)((?:\\R\\t.*)*+)";
            Matcher found = Pattern.compile(rule).matcher(text);
            if (seen.add(target) && found.find()) {
                targets.addAll(List.of(found.group(1).strip().split("\\s+", -1)));
                if (NAMED_LIKE_A_CHECK.matcher(target).matches()) {
                    definition.add(Configuration.part("/" + file, rule));
                }
                follow(found.group(2).replaceAll("(?m)^\\t[@+-]*", ""), call.folder(), project, followed, depth + 1);
            }
        }
    }
}
