package dev.setpoint.cli;

import dev.setpoint.service.Notebook;
import dev.setpoint.workspace.Checkout;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(description = "Show what runs on this repository have learned, and the file to edit it in.")
final class LessonsCommand implements Subcommand {
    @Override
    public int run(Console console) throws IOException {
        Notebook notebook =
                Notebook.of(console.host(), Checkout.find(console.host())).opened();
        List<String> lessons = notebook.lessons();
        console.say(console.style().row("File", notebook.file().toString()));
        console.say(console.style().row("Lessons", lessons.isEmpty() ? "none yet" : String.join("\n", lessons)));
        console.emit("lessons", Map.of("file", notebook.file().toString(), "lessons", lessons));
        return 0;
    }
}
