package dev.setpoint.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.service.Verification;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Judge the working tree, whoever changed it. No model is used.")
final class CheckCommand implements Subcommand {
    @Option(
            names = "--base",
            paramLabel = "REV",
            description = "Compare with where the tree branched from this. Default: HEAD.")
    String base = "HEAD";

    @Option(names = "--check", paramLabel = "CMD", description = "A command that must pass whole. Repeatable.")
    List<String> checks = new ArrayList<>();

    @Option(names = "--staged", description = "Judge what is staged instead, as a pre-commit hook should.")
    boolean staged;

    @Option(names = "--strict", description = "Exit with 3 on warnings too.")
    boolean strict;

    @Option(names = "--sarif", paramLabel = "FILE", description = "Also write the judgement as SARIF.")
    @Nullable
    String sarif;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write it as JUnit XML.")
    @Nullable
    String junit;

    @Option(names = "--markdown", paramLabel = "FILE", description = "Also write it as Markdown.")
    @Nullable
    String markdown;

    @Mixin
    MeasuringOptions options = new MeasuringOptions();

    @Override
    public int run(Console console) throws IOException {
        Verification.Judgement judgement = new Verification(console.host(), console, console::working)
                .check(base, staged, strict, options.settings().with(Setting.CHECKS, checks));
        if (sarif != null) {
            Disk.write(console.host().typed(sarif), Exports.sarif(judgement));
        }
        if (junit != null) {
            Disk.write(console.host().typed(junit), Exports.junit(judgement));
        }
        if (markdown != null) {
            Disk.write(console.host().typed(markdown), Exports.markdown(judgement));
        }
        return show(judgement, Summary.result(judgement.stop()), true, console);
    }

    static int show(Verification.Judgement judgement, ObjectNode line, boolean open, Console console) {
        console.done();
        console.say("\n" + Summary.headline(judgement.stop(), console.style()));
        console.say(console.style()
                .row("Against", judgement.base().substring(0, 12) + "; sandbox: " + judgement.sandbox()));
        AssessmentView.show(judgement.assessment(), open, console);
        AssessmentView.addTo(
                line.put("base", judgement.base())
                        .put("tree", judgement.assessment().tree()),
                judgement.assessment());
        console.emit("result", line);
        return judgement.stop().outcome().exitCode();
    }
}
