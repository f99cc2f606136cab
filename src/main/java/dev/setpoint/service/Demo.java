package dev.setpoint.service;

import dev.setpoint.brief.Template;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Git;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** A real run on a bundled sample. Only the agent is recorded. */
public enum Demo {
    FIX("fix the rounding in totals", "setpoint.toml test.sh src/Totals.java test/TotalsTest.java"),
    FEATURE(
            "add percentage discounts, and show amounts as dollars, like $10.50",
            "setpoint.toml test.sh src/Totals.java test/TotalsTest.java test/Runner.java"),
    AUTOPILOT("build me a Roman numeral converter in plain Java", "");

    private final String goal;
    private final String files;

    Demo(String goal, String files) {
        this.goal = goal;
        this.files = files;
    }

    /** A recording can't take the user's answers, so they are asked nothing. */
    private record Watching(Front front) implements Front {
        @Override
        public void show(RunFolder run, Event event) {
            front.show(run, event);
        }

        @Override
        public boolean consent(String question) {
            return false;
        }

        @Override
        public boolean interrupted() {
            return front.interrupted();
        }

        @Override
        public String channel() {
            return front.channel();
        }
    }

    public RunState run(Host host, Front front) throws IOException {
        Path folder = host.state().resolve("demos").resolve(Long.toString(System.currentTimeMillis(), 36));
        Path sample = Files.createDirectories(folder.resolve(files.isEmpty() ? "roman" : "totals"));
        String resources = "demo/" + Words.label(this) + "/";
        for (String file : Pattern.compile(" ")
                .splitAsStream(files)
                .filter(name -> !name.isEmpty())
                .toList()) {
            Disk.write(sample.resolve(file), Template.resource(resources + file + ".txt"));
        }
        Disk.write(folder.resolve("recording.json"), Template.resource(resources + "recording.json"));

        // The sample's tests run on this JDK, and none of the user's settings apply to it.
        Map<String, String> environment = host.detached();
        environment.put(
                "PATH", Path.of(System.getProperty("java.home"), "bin") + ":" + environment.getOrDefault("PATH", ""));
        environment.put("XDG_CONFIG_HOME", folder.toString());
        environment.keySet().removeAll(Audience.ENDPOINTS);
        Host inSample = new Host(environment, sample);
        Git git = Git.in(sample, inSample);
        git.run("init", "--quiet", "--template=");
        if (!files.isEmpty()) {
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
        }
        Settings flags = Settings.none()
                .with(Setting.AGENT, "replay:" + folder.resolve("recording.json"))
                .with(Setting.SANDBOX, false);
        // A JDK comes with no test runner, so this one says what its scaffold is to provide.
        Settings autopilot = flags.with(Setting.WORKFLOW, "autopilot")
                .with(Setting.SUITE, "sh test.sh")
                .with(Setting.REPORTS, "build/report.xml");
        return new Runs(inSample, new Watching(front)).start(Order.of(goal), this == AUTOPILOT ? autopilot : flags);
    }
}
