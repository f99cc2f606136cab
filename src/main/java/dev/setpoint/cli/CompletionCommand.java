package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.Template;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print the script that makes a shell complete commands, options and runs.")
final class CompletionCommand implements Subcommand {

    static final List<String> SHELLS = List.of("bash", "zsh", "fish");

    @Parameters(index = "0", paramLabel = "SHELL", description = "bash, zsh or fish.")
    String shell = "";

    /** The scripts ask back with the words typed so far, so they never go out of date. */
    @Parameters(index = "1..*", hidden = true)
    List<String> typed = new ArrayList<>();

    @Override
    public int run(Console console) throws IOException {
        if (!SHELLS.contains(shell)) {
            throw Reason.USAGE.halt("There is no completion for \"" + shell + "\". Use bash, zsh or fish.");
        }
        String text = typed.isEmpty()
                ? Template.resource("completion/setpoint." + shell)
                : new Completions(console.host())
                        .of(typed).stream()
                                .map(choice ->
                                        choice.word() + "\t" + Words.line(Style.safe(choice.meaning()), 100) + "\n")
                                .collect(joining());
        if (console.json()) {
            console.emit("completion", Map.of("shell", shell, "text", text));
        } else {
            console.pass(text.getBytes(UTF_8));
        }
        return 0;
    }
}
