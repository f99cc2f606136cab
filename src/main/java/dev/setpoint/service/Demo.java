package dev.setpoint.service;

import dev.setpoint.brief.Template;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Git;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real run on a bundled sample. Only the agent is recorded. */
public enum Demo {
    FIX("fix the rounding in totals", List.of()),
    FEATURE("add percentage discounts, and show amounts as dollars, like $10.50", List.of("test/Runner.java"));

    private final String goal;
    private final String files;

    Demo(String goal, List<String> more) {
        this.goal = goal;
        this.files = "setpoint.toml test.sh src/Totals.java test/TotalsTest.java " + String.join(" ", more);
    }

    public RunState run(Host host, Front front) throws IOException {
        Path folder = host.state().resolve("demos").resolve(Long.toString(System.currentTimeMillis(), 36));
        Path sample = folder.resolve("totals");
        String resources = "demo/" + Words.label(this) + "/";
        for (String file : files.strip().split(" ", -1)) {
            Disk.write(sample.resolve(file), Template.resource(resources + file + ".txt"));
        }
        Disk.write(folder.resolve("recording.json"), Template.resource(resources + "recording.json"));

        // The sample's tests run on this JDK, and none of the user's settings apply to it.
        Map<String, String> environment = host.detached();
        environment.put(
                "PATH", Path.of(System.getProperty("java.home"), "bin") + ":" + environment.getOrDefault("PATH", ""));
        environment.put("XDG_CONFIG_HOME", folder.toString());
        Host inSample = new Host(environment, sample);
        Git git = Git.in(sample, inSample);
        git.run("init", "--quiet", "--template=");
        git.run("add", "--all", "--force");
        git.run(
                "-c",
                "user.name=Setpoint",
                "-c",
                "user.email=setpoint@localhost",
                "commit",
                "--quiet",
                "--no-gpg-sign",
                "--message=Add totals");
        Settings flags = Settings.none()
                .with(Setting.AGENT, "replay:" + folder.resolve("recording.json"))
                .with(Setting.SANDBOX, false);
        return new Runs(inSample, front).start(Order.of(goal), flags);
    }
}
