package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import dev.setpoint.service.Cluster;
import dev.setpoint.service.Station;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Take the turns and measurements of runs on other machines, until stopped.")
final class WorkerCommand implements Subcommand {
    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--slots",
            paramLabel = "N",
            description = "How many turns it takes at once, and how many measurements. Default: 4.")
    int slots = 4;

    @Option(names = "--name", paramLabel = "NAME", description = "What runs call it. Default: its host and process id.")
    @Nullable
    String name;

    @Option(
            names = "--setup",
            paramLabel = "CMD",
            description = "Installs a project's packages. Default: the run's own `setup`.")
    @Nullable
    String setup;

    @Mixin
    AgentOptions agents = new AgentOptions();

    @Option(names = "--no-sandbox", description = "Let every run's commands have all your permissions.")
    boolean noSandbox;

    @Override
    public int run(Console console) throws IOException {
        Station station = Station.of(
                console.host(),
                name,
                slots,
                agents.settings()
                        .under(cluster.settings())
                        .with(Setting.SETUP, setup)
                        .with(Setting.SANDBOX, noSandbox ? false : null));
        Cluster.load().serve(station, bulletin -> show(bulletin, console), console::interrupted);
        return 0;
    }

    private static void show(Cluster.Bulletin bulletin, Console console) {
        console.say(Columns.pad(Words.label(bulletin.event()), 9)
                + Style.safe(Stream.of(bulletin.run(), bulletin.step(), bulletin.text())
                        .filter(part -> !part.isEmpty())
                        .collect(joining(" · "))));
        console.emit("worker", bulletin);
    }
}
