package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.language.Language;
import dev.setpoint.report.Dossier;
import dev.setpoint.report.HtmlReport;
import dev.setpoint.report.MarkdownReport;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a run's evidence as a report to pass on.")
final class ReportCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Write one self-contained page, instead of printing Markdown.")
    @Nullable
    String html;

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.find(console);
        Dossier dossier = Dossier.of(run, console.host(), Language.displayed());
        if (html == null) {
            String markdown = MarkdownReport.of(dossier);
            console.say(markdown.stripTrailing());
            console.emit("dossier", Map.of("run", run.folder().id(), "markdown", markdown));
            return 0;
        }
        Path file = console.host().typed(html);
        if (Files.isDirectory(file)) {
            throw Reason.USAGE.halt(file + " is a folder. Name a file, as in --html report.html.");
        }
        Disk.write(file, HtmlReport.of(dossier));
        console.say(console.style().words("The report is in " + file));
        console.emit("dossier", Map.of("run", run.folder().id(), "file", file.toString()));
        return 0;
    }
}
