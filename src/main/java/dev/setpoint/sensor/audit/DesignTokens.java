package dev.setpoint.sensor.audit;

import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.browser.UnavailableException;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A project's design tokens, as they are written. The browser works out what each comes to.
 *
 * @param sources the files that they came from; none if the project has no token file
 */
record DesignTokens(List<String> sources, List<Token> tokens) {
    private static final Pattern TOKEN_FILE = Pattern.compile(
            "(?i)(.*/)?(([^/]*[-.])?tokens\\.(json|css)|[^/]+\\.tokens|(design-)?tokens/[^$]+\\.json|(variables|theme)\\.css)");
    private static final Pattern TAILWIND = Pattern.compile("(.*/)?tailwind\\.config\\.[cm]?[jt]s");
    private static final Pattern NOT_THE_APPS =
            Pattern.compile("(^|/)(node_modules|vendor|dist|build|tests?|__tests__|fixtures|examples?)/");
    private static final Pattern VARIABLE = Pattern.compile("(--[\\w-]+)\\s*:\\s*([^;{}]+)");
    private static final Pattern COMMENT_OR_STRING = Pattern.compile("(?s)/\\*.*?\\*/|\"[^\"\\n]*\"|'[^'\\n]*'");

    /** {@code type} is the file's own word for its kind, if it has one. */
    record Token(String name, String type, String value) {}

    /** The tokens in the {@code named} files; with none named, in those of the app's {@code folder}, or else of the project. */
    static DesignTokens find(Pool pool, Project project, String folder, List<String> named) throws IOException {
        List<String> files = new ArrayList<>();
        for (String glob : named) {
            List<String> matches = project.paths().stream()
                    .filter(Glob.anyOf(List.of(glob)))
                    .sorted()
                    .toList();
            if (matches.isEmpty()) {
                throw UnavailableException.ofApp("`design_tokens` names " + glob
                        + ", but the project has no such file. Correct it in setpoint.toml.");
            }
            files.addAll(matches);
        }
        for (String within : List.of(folder, "")) {
            if (files.isEmpty()) {
                files.addAll(recognised(project, within));
            }
        }
        List<Token> tokens = new ArrayList<>();
        TokenTree json = new TokenTree();
        for (String file : files) {
            if (Store.unread(project.text(file))) {
                throw malformed(file, "it is over 8 MB");
            } else if (file.endsWith(".css")) {
                tokens.addAll(variables(file, project.text(file)));
            } else if (file.matches(".*\\.[cm]?[jt]s")) {
                json.add(file, TailwindTheme.of(pool, project, file));
            } else {
                json.add(file, project.text(file));
            }
        }
        tokens.addAll(json.tokens());
        return new DesignTokens(files, tokens);
    }

    static List<String> recognised(Project project, String folder) throws IOException {
        List<String> files = new ArrayList<>();
        for (String path : new TreeSet<>(project.named(folder, name -> true))) {
            if (!NOT_THE_APPS.matcher(path.substring(folder.length())).find()
                    && (TOKEN_FILE.matcher(path).matches()
                            || TAILWIND.matcher(path).matches()
                            || (path.endsWith(".css") && project.text(path).contains("@theme")))) {
                files.add(path);
            }
        }
        return files;
    }

    private static List<Token> variables(String file, String css) throws UnavailableException {
        String shape =
                COMMENT_OR_STRING.matcher(css).replaceAll(found -> found.group().replaceAll("[^\\n]", " "));
        Deque<Integer> open = new ArrayDeque<>();
        int line = 1;
        for (int at = 0; at < shape.length(); at++) {
            char next = shape.charAt(at);
            line += next == '\n' ? 1 : 0;
            if (next == '{') {
                open.push(line);
            } else if (next == '}' && open.poll() == null) {
                throw malformed(file + ":" + line, "this } closes nothing");
            }
        }
        if (!open.isEmpty()) {
            throw malformed(file + ":" + open.peek(), "this { is never closed");
        }
        return VARIABLE.matcher(css.replaceAll("(?s)/\\*.*?\\*/", ""))
                .results()
                .map(variable ->
                        new Token(variable.group(1), "", variable.group(2).strip()))
                .toList();
    }

    static UnavailableException malformed(String place, String why) {
        return UnavailableException.ofApp("The design tokens in " + place + " can't be read: " + why
                + ". Mend the file, or name the right ones as `design_tokens` in setpoint.toml.");
    }
}
