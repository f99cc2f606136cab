package dev.setpoint.service;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Agents;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.control.Halt;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Git;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** What a run here would use, and what stands in its way. It starts no agent and runs no test. */
public record Diagnosis(String subject, boolean sound, String detail) {

    private interface Probe {
        String describe() throws IOException;
    }

    public static List<Diagnosis> of(Host host) {
        List<Diagnosis> found = new ArrayList<>();
        found.add(probe("java", () -> System.getProperty("java.version")));
        found.add(probe("git", () -> Git.in(host.folder(), host).run("version")));
        found.add(probe("state", () -> {
            Files.delete(Files.createTempFile(Files.createDirectories(host.state()), "doctor", ""));
            return host.state().toString();
        }));
        Settings[] settings = {Settings.none()};
        found.add(probe("your settings", () -> {
            settings[0] = SettingsFile.ofUser(host, host.folder());
            return host.settingsFile() + (Files.exists(host.settingsFile()) ? "" : " (none, so the defaults)");
        }));
        Checkout[] checkout = {new Checkout(host.folder(), host.folder(), host.folder(), "")};
        found.add(probe("repository", () -> {
            try {
                checkout[0] = Checkout.find(host);
            } catch (Halt outside) {
                return "none here";
            }
            Store store = new Store(host, checkout[0]);
            Project project = new Project(store, Snapshot.ofCheckout(store).tree());
            settings[0] = Settings.stacked(
                    SettingsFile.ofUser(host, checkout[0].root()),
                    SettingsFile.ofProject(store, project.tree()),
                    Settings.none(),
                    host);
            List<Check> checks = Checks.of(project, settings[0], false);
            Checks.requireStartable(checks, store);
            return checkout[0].root() + "; "
                    + (checks.isEmpty()
                            ? "no test suite found, so pass --check"
                            : "tests: " + checks.stream().map(Check::command).collect(joining(", ")));
        }));
        found.add(probe(
                "sandbox",
                () -> settings[0].flag(Setting.SANDBOX) ? Sandbox.find(host).name() : "turned off in your settings"));
        found.add(probe("agent", () -> {
            Agent agent = Agents.choose(
                    settings[0].text(Setting.AGENT),
                    settings[0].text(Setting.AGENT_CMD),
                    settings[0].text(Setting.MODEL),
                    host,
                    checkout[0]);
            if (agent instanceof ApiAgent api) {
                return builtIn(api.with(settings[0].api()), settings[0], host);
            }
            return agent.name()
                    + (Agents.CLIENTS.contains(agent.choice())
                            ? " at " + host.which(agent.choice()).orElseThrow()
                            : "");
        }));
        return found;
    }

    private static String builtIn(ApiAgent agent, Settings settings, Host host) {
        String why = settings.has(Setting.AGENT) || settings.has(Setting.MODEL)
                ? "your settings name it"
                : ApiAgent.keyFound(host).orElseThrow() + " is set and no agent client is on PATH";
        return agent.name() + " at " + agent.address() + ", because " + why
                + (agent.priced() ? "" : "; its price is unknown");
    }

    private static Diagnosis probe(String subject, Probe probe) {
        try {
            return new Diagnosis(subject, true, probe.describe());
        } catch (Halt halt) {
            return new Diagnosis(subject, false, halt.stop().message());
        } catch (IOException e) {
            return new Diagnosis(subject, false, e.toString());
        }
    }
}
