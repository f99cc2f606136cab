package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.language.Language;
import dev.setpoint.service.Archive;
import dev.setpoint.service.Errands;
import dev.setpoint.web.Dashboard;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Serve a live dashboard of every repository's runs, for this machine only.")
final class UiCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Option(names = "--port", paramLabel = "N", description = "Default: any free one.")
    int port;

    @Override
    public int run(Console console) throws IOException {
        if (port < 0 || port > 65_535) {
            throw Reason.USAGE.halt("There is no port " + port + ". Name one from 1 to 65535, or leave out --port.");
        }
        String query = Stream.concat(
                        firstShown(console.host()).map(run -> "run=" + run.id()).stream(),
                        Stream.of("lang=" + Language.displayed().locale().getLanguage())
                                .filter(named -> Boolean.getBoolean(GlobalOptions.LANGUAGE_NAMED)))
                .collect(joining("&"));
        Errands errands = new Errands(console.host(), "through the dashboard, opened " + console.whence());
        try (Dashboard dashboard = new Dashboard(console.host(), port, errands)) {
            String address = dashboard.address() + (query.isEmpty() ? "" : "?" + query);
            console.tell("The dashboard is at");
            console.say("\n  " + console.style().bold(address) + "\n");
            console.tell("Whoever has this address can approve and steer your runs. Ctrl-C closes it, and they go on.");
            console.emit("dashboard", Map.of("url", address));
            while (!console.interrupted()) {
                LockSupport.parkNanos(50_000_000);
            }
        }
        return 0;
    }

    /** Outside a repository, or in one with no run, the page picks the latest of all. */
    private Optional<RunFolder> firstShown(Host host) throws IOException {
        try {
            return Optional.of(new Archive(host).locate(name.name));
        } catch (Halt none) {
            if (name.name != null) {
                throw none;
            }
            return Optional.empty();
        }
    }
}
