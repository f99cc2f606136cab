package dev.setpoint.service;

import dev.setpoint.control.Reason;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Stage;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.runner.Suites;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Settles which commands are measured, before anything runs. */
public final class Checks {
    private Checks() {}

    /** The named checks as targets, and the suite as their guard. */
    static List<Check> forRun(Project project, Settings settings, boolean typed) throws IOException {
        List<Check> checks = of(project, settings, typed);
        if (checks.isEmpty()
                && settings.workflow()
                        .filter(named -> named.has(Stage.Kind.FIX))
                        .isPresent()) {
            throw Reason.USAGE.halt(
                    "No check was named, and no test suite was found. Name the command that must pass with --check, or as `checks` in setpoint.toml.");
        }
        return checks;
    }

    /** Those that a plan's units name. */
    static Stream<Check> of(Plan plan) {
        return plan.units().stream()
                .flatMap(unit -> unit.criteria().stream())
                .map(Criterion::check)
                .filter(command -> !command.isEmpty())
                .distinct()
                .map(command -> new Check(command, "", Check.Duty.TARGET));
    }

    /** {@code typed} checks come from the command line, and run where the user stands. The file's run at the root. */
    public static List<Check> of(Project project, Settings settings, boolean typed) throws IOException {
        String subfolder = project.store().checkout().subfolder();
        List<Check> targets = settings.list(Setting.CHECKS).stream()
                .distinct()
                .map(command -> new Check(command, typed ? subfolder : "", Check.Duty.TARGET))
                .toList();
        List<Check> guards = settings.has(Setting.SUITE)
                ? settings.list(Setting.SUITE).stream()
                        .distinct()
                        .filter(command -> !targets.contains(new Check(command, "", Check.Duty.TARGET)))
                        .map(command -> new Check(command, "", Check.Duty.GUARD))
                        .toList()
                : Suites.of(project, targets);
        return Stream.concat(targets.stream(), guards.stream()).toList();
    }

    static void requireStartable(List<Check> checks, Store store) {
        for (Check check : checks) {
            // A path may be one that a setup command has yet to make; measuring will tell.
            Shell.missingProgram(
                            check.command(),
                            store.host(),
                            store.checkout().root().resolve(check.folder()))
                    .filter(program -> !program.contains("/"))
                    .ifPresent(program -> {
                        throw Reason.CHECK_CANNOT_START.halt("The check `" + check.command() + "` starts with "
                                + program + ", which is not on PATH. Install it, or mend the command.");
                    });
        }
    }
}
