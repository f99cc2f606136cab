package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Agreement;
import dev.setpoint.plan.Rubric;
import dev.setpoint.plan.Scorecard;
import dev.setpoint.service.Calibration;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show how far the evaluator agrees with your scored examples.")
final class CalibrateCommand implements Subcommand {
    private static final int MOST_GAPS = 5;

    @Parameters(paramLabel = "RUBRIC", arity = "0..1", description = "Its name. Default: each that has examples.")
    String rubric = "";

    @Option(
            names = "--reviewer",
            paramLabel = "ROLE",
            description = "The evaluator's role. Default: the rubric's first.")
    String role = "";

    @Option(
            names = "--min-agreement",
            paramLabel = "PERCENT",
            description = "Exit with 1 if they agree on pass or fail less often. Default: 100.")
    int least = 100;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        if (least < 0 || least > 100) {
            throw Reason.USAGE.halt("--min-agreement must be a whole number from 0 to 100.");
        }
        Calibration.Result result =
                new Calibration(console.host(), console, console::working).of(rubric, role, least, options.settings());
        console.done();
        result.comparisons().forEach(comparison -> show(comparison, console));
        Usage usage = result.spent().usage();
        console.say("\n" + Style.safe(result.stop().message()));
        console.say(console.style()
                .row(
                        "Spent",
                        Words.count(result.spent().turns(), "turn")
                                + (usage.priced() ? ", " + Words.dollars(usage.cost()) : "")));
        console.emit(
                "result",
                Summary.result(result.stop())
                        .put("turns", result.spent().turns())
                        .put("tokens", usage.tokens())
                        .put("cost", usage.priced() ? Double.valueOf(usage.cost()) : null));
        return result.stop().outcome().exitCode();
    }

    private static void show(Calibration.Comparison comparison, Console console) {
        Style style = console.style();
        Rubric rubric = comparison.rubric();
        List<Agreement.Pair> pairs = comparison.pairs();
        ObjectNode line = Json.object()
                .put("rubric", rubric.name())
                .put("role", comparison.role())
                .put("agent", comparison.agent())
                .put("scale", rubric.scale());
        line.set("unscored", Json.tree(comparison.unscored()));
        console.say("\n"
                + style.bold(Style.safe("Rubric " + rubric.name() + ", from 0 to " + Rubric.spell(rubric.scale()) + "; "
                        + comparison.role() + ": " + comparison.agent())));
        if (!pairs.isEmpty()) {
            List<Agreement> dimensions = rubric.dimensions().stream()
                    .map(dimension -> Agreement.on(dimension, pairs))
                    .toList();
            Agreement overall = Agreement.overall(pairs);
            List<Agreement.Gap> worst =
                    Agreement.gaps(pairs).stream().limit(MOST_GAPS).toList();
            line.set("dimensions", Json.tree(dimensions));
            line.set("overall", Json.tree(overall));
            line.set("worst", Json.tree(worst));
            pairs.forEach(pair -> {
                ObjectNode example =
                        line.withArrayProperty("examples").addObject().put("name", pair.example());
                example.set("team", json(pair.team()));
                example.set("evaluator", json(pair.evaluator()));
            });
            console.say(
                    table(Stream.concat(dimensions.stream(), Stream.of(overall)).toList()));
            list(
                    "Opposed",
                    pairs.stream()
                            .filter(pair ->
                                    pair.team().passes() != pair.evaluator().passes())
                            .map(pair -> pair.example() + ": the team " + ruling(pair.team()) + ", the evaluator "
                                    + ruling(pair.evaluator())),
                    console);
            list(
                    "Worst",
                    worst.stream()
                            .map(gap -> gap.example() + ", " + gap.dimension() + ": team " + Rubric.spell(gap.team())
                                    + ", evaluator " + Rubric.spell(gap.evaluator())),
                    console);
        }
        list("Unscored", comparison.unscored().stream(), console);
        console.emit("calibration", line);
    }

    private static ObjectNode json(Scorecard card) {
        ObjectNode json = Json.object().put("total", card.total()).put("passes", card.passes());
        ObjectNode scores = json.putObject("scores");
        card.rubric().dimensions().forEach(dimension -> scores.put(dimension.name(), card.of(dimension)));
        return json;
    }

    private static String ruling(Scorecard card) {
        return (card.passes() ? "passes it at " : "fails it at ") + Rubric.spell(card.total());
    }

    private static String table(List<Agreement> rows) {
        int width =
                rows.stream().mapToInt(row -> Columns.of(row.subject())).max().orElseThrow();
        return Columns.pad("", width) + "  mean difference     bias  pass or fail\n"
                + rows.stream()
                        .map(row -> Columns.pad(Style.safe(row.subject()), width)
                                + String.format(
                                        Locale.ROOT,
                                        "  %15.2f  %+7.2f  %d of %d agree",
                                        row.difference(),
                                        row.bias(),
                                        row.agreed(),
                                        row.examples()))
                        .collect(joining("\n"));
    }

    private static void list(String label, Stream<String> lines, Console console) {
        String text = lines.collect(joining("\n"));
        if (!text.isEmpty()) {
            console.say(console.style().row(label, text));
        }
    }
}
