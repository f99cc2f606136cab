package dev.setpoint.service;

import dev.setpoint.agent.Cast;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a worker works with. All of it comes from its own flags, settings and environment, and none from a run.
 *
 * @param slots how many turns it takes at once, and how many measurements
 * @param cast null if it has no agent, and only measures
 */
public record Station(
        String name,
        int slots,
        Host host,
        Settings settings,
        @Nullable Cast cast,
        Sandbox sandbox) {
    private static final int MOST_SLOTS = 256;

    public static Station of(Host host, @Nullable String name, int slots, Settings flags) throws IOException {
        Settings settings = SettingsFile.ofUser(host, host.folder()).under(flags);
        if (slots < 1 || slots > MOST_SLOTS) {
            throw Reason.USAGE.halt("--slots must be from 1 to " + MOST_SLOTS + ", not " + slots + ".");
        }
        if (name != null && !name.matches("[\\w.@-]{1,64}")) {
            throw Reason.USAGE.halt("--name must be 1 to 64 letters, digits, dots, dashes or @.");
        }
        if (!settings.onWorkers()) {
            throw Reason.USAGE.halt(
                    "A worker needs a Temporal server and a store, and can't use --agent host: setpoint worker --temporal HOST:PORT --store GIT_URL");
        }
        settings = Outsourcing.addressed(settings, host);
        Depot.requireReadable(settings.text(Setting.STORE), host);
        return new Station(
                name == null ? Host.name() + "-" + ProcessHandle.current().pid() : name,
                slots,
                host,
                settings,
                cast(host, settings),
                settings.flag(Setting.SANDBOX) ? Sandbox.find(host) : new Sandbox.None());
    }

    /** Holds a folder for each repository that it has served. */
    public Path folder() {
        return folder(host);
    }

    private static Path folder(Host host) {
        return host.state().resolve("worker");
    }

    private static @Nullable Cast cast(Host host, Settings settings) throws IOException {
        // It stands outside any checkout, so a script is found from where it was named.
        Path none = folder(host);
        try {
            return new Casting(host, new Checkout(none, none, none, ".")).of(settings);
        } catch (Halt missing) {
            if (Stream.of(Setting.AGENT, Setting.AGENT_CMD, Setting.MODEL, Setting.ROLES, Setting.TIERS)
                    .anyMatch(settings::has)) {
                throw missing;
            }
            return null;
        }
    }
}
