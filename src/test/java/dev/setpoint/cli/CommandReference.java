package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import dev.setpoint.Page;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The manual's tables of commands and options, from the parser's own model. */
final class CommandReference {
    /** Where a command is explained, if that is not the page of its own name. */
    private static final Map<String, String> PAGES = Map.ofEntries(
            Map.entry("run", "workflows.md"),
            Map.entry("check", "commands.md#check"),
            Map.entry("log", "terminal.md#in-the-background"),
            Map.entry("ui", "dashboard.md"),
            Map.entry("report", "dashboard.md#the-report"),
            Map.entry("completion", "terminal.md#completion"),
            Map.entry("worker", "workers.md"),
            Map.entry("resume", "commands.md#resume"),
            Map.entry("steer", "workflows.md#steering"),
            Map.entry("approve", "evidence.md#changes-to-tests"),
            Map.entry("reject", "evidence.md#changes-to-tests"),
            Map.entry("apply", "safety.md#your-repository"),
            Map.entry("pr", "pull-requests.md"),
            Map.entry("verify", "evidence.md#reused-readings"),
            Map.entry("plan", "autopilot.md#one-stage-by-itself"),
            Map.entry("qa", "autopilot.md#one-stage-by-itself"),
            Map.entry("review", "autopilot.md#one-stage-by-itself"),
            Map.entry("next", "host.md#steps"),
            Map.entry("submit", "host.md#steps"),
            Map.entry("lessons", "context.md#lessons"),
            Map.entry("inspect", "reports.md"),
            Map.entry("init", "settings.md"),
            Map.entry("calibrate", "rubrics.md#calibrate"),
            Map.entry("install", "host.md#install"));

    private CommandReference() {}

    static CommandLine parser(String command) {
        return Main.parser(command, Main.command(command));
    }

    static String commands() throws IOException {
        StringBuilder table = new StringBuilder("| command | does | more |\n|---|---|---|\n");
        for (String command : Main.COMMANDS) {
            table.append("| [`%s`](options.md#%s) | %s | %s |\n"
                    .formatted(usage(command).replace("|", "\\|"), command, description(command), more(command)));
        }
        return table.toString();
    }

    /** A link, named by the heading that it leads to. */
    private static String more(String command) throws IOException {
        URI link = URI.create(PAGES.getOrDefault(command, command + ".md"));
        Path file = Path.of("docs", link.getPath());
        if (!Files.exists(file)) {
            return "";
        }
        String heading = link.getFragment() == null ? "h1" : "#" + link.getFragment();
        return "[" + Page.read(file).html().expectFirst(heading).text() + "](" + link + ")";
    }

    /** What every command takes, and what all that drive an agent take, is listed once. */
    static String options() {
        List<String> common = new ArrayList<>(rows(spec("run").options()));
        Main.COMMANDS.forEach(command -> common.retainAll(rows(spec(command).options())));
        List<String> driving =
                rows(CommandSpec.forAnnotatedObject(new RunOptions()).options());
        StringBuilder text = new StringBuilder("## Of every command\n" + table(common));
        for (String command : Main.COMMANDS) {
            List<String> own = new ArrayList<>(rows(spec(command).positionalParameters()));
            own.addAll(rows(spec(command).options()));
            boolean drives = own.containsAll(driving);
            own.removeIf(row -> common.contains(row) || (drives && driving.contains(row)));
            text.append("\n## %s\n\n%s%s\n%s"
                    .formatted(
                            command,
                            description(command),
                            drives ? " It takes the [options of a run](#of-a-run)." : "",
                            table(own)));
        }
        return text + "\n## Of a run\n" + table(driving);
    }

    private static CommandSpec spec(String command) {
        return parser(command).getCommandSpec();
    }

    private static String description(String command) {
        return String.join(" ", spec(command).usageMessage().description());
    }

    private static String usage(String command) {
        return spec(command).positionalParameters().stream()
                .map(parameter -> " " + name(parameter))
                .collect(joining("", command, ""));
    }

    private static String table(List<String> rows) {
        return rows.isEmpty() ? "" : "\n| argument | meaning |\n|---|---|\n" + String.join("", rows);
    }

    private static List<String> rows(List<? extends ArgSpec> arguments) {
        return arguments.stream()
                .filter(argument -> !argument.hidden())
                .map(argument -> Stream.of("`" + name(argument) + "`", String.join(" ", argument.description()))
                        .map(cell -> cell.replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |\n")))
                .toList();
    }

    private static String name(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            return String.join(", ", option.names())
                    + (option.negatable() ? ", --no-" + option.longestName().substring(2) : "")
                    + (option.arity().max() > 0 ? " " + option.paramLabel() : "");
        }
        return argument.arity().min() == 0 ? "[" + argument.paramLabel() + "]" : argument.paramLabel();
    }
}
