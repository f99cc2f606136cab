package dev.setpoint.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.audit.Defect;
import dev.setpoint.sensor.audit.SkillReading;
import dev.setpoint.service.Auditing;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Measure a front end in a real browser, and from its source. No model is used.")
final class AuditCommand implements Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "URL|DIR",
            description = "A page that is already served, or a folder whose app Setpoint starts. Default: here.")
    String target = ".";

    @Option(names = "--skill", paramLabel = "NAME", split = ",", description = "Only this skill's sensor. Repeatable.")
    List<String> skills = new ArrayList<>();

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            description = "Let pages load from here too, such as a CDN or an API. Repeatable.")
    List<String> origins = new ArrayList<>();

    @Option(names = "--login", paramLabel = "FILE", description = "A login that Playwright has saved.")
    @Nullable
    String login;

    @Option(names = "--no-sandbox", description = "Run the app and the checks with all your permissions.")
    boolean noSandbox;

    @Override
    public int run(Console console) throws IOException {
        Auditing.Report report = new Auditing(console.host(), console, console::working)
                .audit(
                        target,
                        skills,
                        Settings.none()
                                .with(Setting.SANDBOX, noSandbox ? false : null)
                                .with(Setting.APP_ORIGINS, origins)
                                .with(Setting.APP_LOGIN, login));
        console.done();
        ObjectNode line = Summary.result(report.stop()).put("sandbox", report.sandbox());
        ArrayNode readings = line.putArray("skills");
        ArrayNode findings = line.putArray("findings");
        for (SkillReading reading : report.audit().readings()) {
            show(reading, console);
            readings.addObject()
                    .put("skill", reading.skill())
                    .put("status", Words.label(reading.status()))
                    .put("note", reading.note())
                    .put("findings", reading.defects().size());
            for (Defect defect : reading.defects()) {
                ObjectNode finding = (ObjectNode) Json.tree(defect);
                findings.add(finding.setAll((ObjectNode) finding.remove("place")));
            }
        }
        console.say("\n" + Summary.headline(report.stop(), console.style()));
        console.emit("result", line);
        return report.stop().outcome().exitCode();
    }

    private static void show(SkillReading reading, Console console) {
        Style style = console.style();
        String state = switch (reading.status()) {
            case MEASURED ->
                reading.defects().isEmpty()
                        ? style.in(Deviation.Band.GREEN, "no findings")
                        : style.in(
                                Deviation.Band.RED,
                                Words.count(reading.defects().size(), "finding"));
            case NOT_RUN -> style.in(Deviation.Band.YELLOW, "not run");
            case NOT_APPLICABLE -> style.dim("does not apply");
        };
        console.say("\n" + style.bold(reading.skill()) + ": " + state);
        indented("  ", reading.note(), style).forEach(row -> console.say(style.dim(row)));
        for (Defect defect : reading.defects()) {
            console.say(
                    "  " + style.bold(Style.safe(defect.place().name())) + " " + style.dim(Style.safe(defect.rule())));
            indented("    ", defect.message() + "\nFix: " + defect.lead(), style)
                    .forEach(console::say);
            if (!defect.place().screenshot().isEmpty()) {
                console.say(style.dim("    " + Style.safe(defect.place().screenshot())));
            }
        }
    }

    private static List<String> indented(String indent, String text, Style style) {
        return Style.safe(text)
                .lines()
                .flatMap(row -> Columns.wrap(row, style.width() - indent.length()).stream())
                .map(row -> indent + row)
                .toList();
    }
}
