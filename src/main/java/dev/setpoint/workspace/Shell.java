package dev.setpoint.workspace;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Just enough of the shell's grammar to see which programs and files a command names. Nothing here runs anything. */
public final class Shell {
    private static final Pattern TOKEN = Pattern.compile(
            "(?:'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|\\d?[<>]&|[^\\s'\"\\\\;&|()])++|[;&|()\\n]", Pattern.DOTALL);
    private static final Pattern QUOTED =
            Pattern.compile("'([^']*+)'|\"((?:\\\\.|[^\"\\\\])*+)\"|\\\\(.)", Pattern.DOTALL);
    private static final Pattern PRELUDE =
            Pattern.compile("\\w+=.*|exec|env|time|command|cross-env|if|then|else|do|!|\\{", Pattern.DOTALL);
    private static final Pattern INTERPRETER =
            Pattern.compile("(.*/)?((ba|z|da)?sh|python[\\d.]*|node|tsx|ruby|perl|php|java|\\.|source)");
    private static final Set<String> BUILT_IN =
            Set.of(("cd . : [ [[ test true false echo printf exit export set unset eval for while until case read trap "
                            + "umask ulimit wait kill source type pwd local readonly shift")
                    .split(" ", -1));

    private Shell() {}

    public static String quote(String word) {
        return word.matches("[\\w./:=@%+,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** The simple commands of a script, each as its unquoted words from the program on. */
    public static List<List<String>> commands(String script) {
        List<List<String>> commands = new ArrayList<>();
        List<String> words = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(script.replace("\\\n", " ").replaceAll("(?m)^\\s*#.*", "") + "\n");
                token.find(); ) {
            if (token.group().length() == 1 && ";&|()\n".contains(token.group())) {
                if (!words.isEmpty()) {
                    commands.add(words);
                }
                words = new ArrayList<>();
            } else {
                String word = QUOTED.matcher(token.group())
                        .replaceAll(part -> Matcher.quoteReplacement(requireNonNullElse(
                                part.group(1), requireNonNullElse(part.group(2), String.valueOf(part.group(3))))));
                if (!words.isEmpty() || !PRELUDE.matcher(word).matches()) {
                    words.add(word);
                }
            }
        }
        return commands;
    }

    /** The script that a simple command runs: the program itself, or the first operand of an interpreter. */
    public static String script(List<String> words) {
        return INTERPRETER.matcher(words.getFirst()).matches()
                ? words.stream()
                        .skip(1)
                        .filter(word -> !word.startsWith("-"))
                        .findFirst()
                        .orElse(words.getFirst())
                : words.getFirst();
    }

    /** The program that a script starts with, if it plainly names one that isn't there. */
    public static Optional<String> missingProgram(String script, Host host, Path folder) {
        return commands(script).stream()
                .findFirst()
                .map(words -> words.getFirst())
                .filter(program -> program.matches("[^$`*?<>~\\n]+")
                        && !BUILT_IN.contains(program)
                        && !script.contains("PATH=")
                        && !script.contains(program + "()"))
                .filter(program -> program.contains("/")
                        ? !Files.exists(folder.resolve(program))
                        : host.which(program).isEmpty());
    }

    /** The programs and script files that a command runs, as far as they exist on this machine. */
    public static List<Path> filesRun(String command, Host host, Path folder) {
        Set<Path> files = new LinkedHashSet<>();
        for (List<String> words : commands(command)) {
            for (String word : words.size() > 1 ? List.of(words.getFirst(), script(words)) : words) {
                String path =
                        word.replaceFirst("^(~|\\$HOME|\\$\\{HOME})/", Matcher.quoteReplacement(host.home() + "/"));
                if (path.length() < 4096 && path.indexOf('\n') < 0) {
                    (path.contains("/") || !word.equals(words.getFirst())
                                    ? Optional.of(folder.resolve(path).normalize())
                                    : host.which(path))
                            .filter(Files::isRegularFile)
                            .ifPresent(files::add);
                }
            }
        }
        return List.copyOf(files);
    }
}
