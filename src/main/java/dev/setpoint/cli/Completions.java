package dev.setpoint.cli;

import dev.setpoint.agent.Agents;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Strategy;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.control.Words;
import dev.setpoint.install.Client;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Workflow;
import dev.setpoint.sensor.audit.Auditor;
import dev.setpoint.sensor.audit.Auditors;
import dev.setpoint.service.Archive;
import dev.setpoint.service.Demo;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What the last word of a command line can become. Where there is no choice, the shell offers files. */
record Completions(Host host) {

    private static final int MOST_RUNS = 50;

    record Choice(String word, String meaning) {}

    /** {@code typed} are the words after {@code setpoint}; the last may be unfinished or empty. */
    List<Choice> of(List<String> typed) throws IOException {
        String last = typed.getLast();
        List<String> before = typed.subList(0, typed.size() - 1);
        return choices(before, last).stream()
                .filter(choice -> choice.word.startsWith(last))
                .toList();
    }

    private List<Choice> choices(List<String> before, String last) throws IOException {
        if (!before.isEmpty() && before.getLast().equals("--lang")) {
            return plain(Stream.of("en", "zh"));
        }
        List<String> words = GlobalOptions.of(before).arguments();
        if (words.isEmpty() || words.equals(List.of("help"))) {
            return Main.COMMANDS.stream()
                    .map(name -> new Choice(
                            name,
                            Main.command(name)
                                    .getClass()
                                    .getAnnotation(Command.class)
                                    .description()[0]))
                    .toList();
        }
        String name = words.getFirst();
        if (!Main.COMMANDS.contains(name)) {
            return List.of();
        }
        CommandSpec command = Main.parser(name, Main.command(name)).getCommandSpec();
        OptionSpec option = command.optionsMap().get(words.getLast());
        if (option != null && option.arity().min() > 0) {
            return values(option.longestName(), option);
        }
        if (last.startsWith("-")) {
            return command.options().stream()
                    .filter(known -> !known.hidden())
                    .map(known -> new Choice(known.longestName(), String.join(" ", known.description())))
                    .toList();
        }
        return command.positionalParameters().isEmpty()
                ? List.of()
                : values(name, command.positionalParameters().getFirst());
    }

    /** {@code owner} is the option, or the command whose argument this is. */
    private List<Choice> values(String owner, ArgSpec argument) throws IOException {
        if (argument.paramLabel().equals("RUN")) {
            return runs();
        }
        return switch (owner) {
            case "--workflow" -> plain(Workflow.BUILT_IN.stream());
            case "--agent" -> plain(Stream.concat(Agents.CLIENTS.stream(), Stream.of(ApiAgent.NAME, Cast.HOST)));
            case "--second-model" -> plain(Agents.CLIENTS.stream());
            case "--context" -> labels(Strategy.values());
            case "--switch-off" -> labels(Piece.values());
            case "--skill" -> plain(Auditors.all().stream().map(Auditor::skill));
            case "demo" -> labels(Demo.values());
            case "install" -> labels(Client.values());
            case "completion" -> plain(CompletionCommand.SHELLS.stream());
            default -> List.of();
        };
    }

    private List<Choice> runs() throws IOException {
        List<Choice> runs = new ArrayList<>();
        for (RunFolder run : new Archive(host)
                .of(Checkout.find(host)).stream().limit(MOST_RUNS).toList()) {
            runs.add(new Choice(
                    run.id(),
                    Journal.opening(run)
                            .map(opened -> opened.request().path("goal").asText())
                            .orElse("")));
        }
        return runs;
    }

    private static List<Choice> labels(Enum<?>[] values) {
        return plain(Stream.of(values).map(Words::label));
    }

    private static List<Choice> plain(Stream<String> words) {
        return words.map(word -> new Choice(word, "")).toList();
    }
}
