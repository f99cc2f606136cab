package dev.setpoint.temporal;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Elsewhere;
import dev.setpoint.control.Reason;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.UnavailableException;
import dev.setpoint.service.Build;
import dev.setpoint.service.Station;
import dev.setpoint.workflow.Errand;
import dev.setpoint.workspace.Shell;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a step needs of a worker. Each need is a task queue, which only the workers that can meet it poll. */
record Need(String name) {
    /** Every worker meets this one. */
    static final Need SHELL = new Need("shell");

    static final Need BROWSER = new Need("browser");
    private static final String AGENT = "agent";

    /** Each toolchain by the program that shows it is installed, with the programs that show that a command uses it. */
    private static final Map<String, String> TOOLCHAINS = Map.of(
            "node", "node|npm|npx|pnpm|yarn",
            "python3", "python[\\d.]*|pytest|tox",
            "java", "java|mvnw?|gradlew?",
            "go", "go",
            "cargo", "cargo",
            "cmake", "cmake|ctest");

    /** {@code client} is empty for any agent. */
    static Need agent(String client, boolean browses) {
        return new Need(AGENT + (client.isEmpty() ? "" : "-" + client) + (browses ? "+" + BROWSER.name : ""));
    }

    /** The first toolchain that a check's command names. */
    static Need of(String command) {
        return Shell.commands(command).stream()
                .map(words -> words.getFirst().replaceFirst(".*/", ""))
                .flatMap(program -> TOOLCHAINS.entrySet().stream().filter(chain -> program.matches(chain.getValue())))
                .map(chain -> new Need(chain.getKey()))
                .findFirst()
                .orElse(SHELL);
    }

    static List<Need> metBy(Station station) {
        Set<Need> needs = new LinkedHashSet<>(List.of(SHELL));
        TOOLCHAINS.keySet().stream()
                .sorted()
                .filter(program -> station.host().which(program).isPresent())
                .map(Need::new)
                .forEach(needs::add);
        boolean browses = hasBrowser(station);
        if (browses) {
            needs.add(BROWSER);
        }
        agents(station).flatMap(agent -> Stream.of("", client(agent))).forEach(client -> {
            needs.add(agent(client, false));
            needs.add(agent(client, browses));
        });
        return List.copyOf(needs);
    }

    /** The worker's own agent for a part. A run that asks for another client gets one only from among the worker's own. */
    static Agent agent(Station station, String client, Errand.Turn turn) {
        return Stream.concat(
                        Optional.ofNullable(station.cast()).flatMap(cast -> cast.of(turn.role(), turn.seat())).stream(),
                        agents(station))
                .filter(agent -> client.isEmpty() || client.equals(client(agent)))
                .findFirst()
                .orElseThrow(() -> Reason.NO_AGENT.halt("It has no agent " + client + "."));
    }

    private static Stream<Agent> agents(Station station) {
        return Stream.ofNullable(station.cast())
                .flatMap(cast -> Stream.concat(Stream.ofNullable(cast.main()), cast.others().values().stream()));
    }

    private static String client(Agent agent) {
        return Elsewhere.named(agent.choice()).choice();
    }

    private static boolean hasBrowser(Station station) {
        try {
            Browser.find(station.host(), station.settings().rig().browser());
            return true;
        } catch (UnavailableException none) {
            return false;
        }
    }

    /** Steps are another version's only with the same meaning, so each version has its own queues. */
    String queue() {
        return "setpoint-" + Build.current().version() + "/" + name;
    }

    /** A worker whose slots are all taken stops polling {@link #queue}, but still answers here. */
    String rollQueue() {
        return queue() + "/present";
    }

    /** Such as "the agent codex and a browser". */
    String inWords() {
        return name.replaceFirst("^agent-", "the agent ")
                .replaceFirst("^(agent)", "an $1")
                .replaceFirst("(browser|shell)$", "a $1")
                .replace("+", " and ");
    }
}
