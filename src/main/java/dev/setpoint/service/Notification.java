package dev.setpoint.service;

import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.language.Language;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Outside;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Runs the user's {@code notify} command. Facts reach it as variables, so that nobody's text can become a command. */
record Notification(Host host, Path checkout) {

    private static final int LONGEST = 2000;

    /** Returns what went wrong, if anything did. */
    Optional<String> send(RunState run, Stop stop) {
        try {
            Settings settings = SettingsFile.ofUser(host, checkout);
            String command = settings.text(Setting.NOTIFY);
            return command.isBlank()
                    ? Optional.empty()
                    : run(command, settings.duration(Setting.NOTIFY_TIMEOUT), facts(run, stop));
        } catch (Halt | IOException e) {
            return Optional.of("Your notify command was not run: " + e.getMessage());
        }
    }

    private Optional<String> run(String command, Duration limit, Map<String, String> facts) throws IOException {
        Secrets secrets = new Secrets(host.environment());
        Map<String, String> environment = host.detached();
        facts.forEach(
                (name, value) -> environment.put(name, Words.head(Output.printable(secrets.redact(value)), LONGEST)));
        Output output = new Output();
        Job.Exit exit =
                Outside.run(host, checkout, Job.shell(command, "", environment, output, List.of(), limit, () -> false));
        if (exit.timedOut()) {
            return Optional.of("Your notify command was stopped after " + Words.duration(limit.toMillis())
                    + ". `notify_timeout` gives it longer.");
        }
        String said = Words.tail(secrets.redact(output.text()).strip(), 300);
        return exit.clean()
                ? Optional.empty()
                : Optional.of("Your notify command exited with " + exit.code() + (said.isEmpty() ? "." : ": " + said));
    }

    private Map<String, String> facts(RunState run, Stop stop) {
        Budget.Spent spent = run.spent();
        return Map.of(
                "SETPOINT_RUN", run.folder().id(),
                "SETPOINT_OUTCOME", Words.label(stop.outcome()),
                "SETPOINT_REASON", Words.label(stop.reason()),
                "SETPOINT_MESSAGE", Language.displayed().translate(stop.message()),
                "SETPOINT_GOAL", run.request().goal(),
                "SETPOINT_BRANCH", run.branch().name(),
                "SETPOINT_REPOSITORY", checkout.toString(),
                "SETPOINT_TURNS", String.valueOf(spent.turns()),
                "SETPOINT_COST",
                        spent.usage().priced()
                                ? String.format(
                                        Locale.ROOT, "%.4f", spent.usage().cost())
                                : "");
    }
}
