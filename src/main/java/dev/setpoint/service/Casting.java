package dev.setpoint.service;

import static java.util.Objects.requireNonNullElse;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Agents;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Elsewhere;
import dev.setpoint.agent.Seat;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Stage;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;

/** Finds the agents that the settings name. */
public record Casting(Host host, Checkout checkout) {
    /** Variables by which a client marks the programs that it starts. */
    private static final Map<String, String> MARKS = Map.of(
            "CLAUDECODE",
            "claude",
            "CODEX_THREAD_ID",
            "codex",
            "CODEX_SANDBOX",
            "codex",
            "GEMINI_CLI",
            "gemini",
            "OPENCODE",
            "opencode");

    Cast of(Settings settings) throws IOException {
        boolean hosted = settings.text(Setting.AGENT).equals(Cast.HOST);
        Agent base = hosted
                ? reviewer(settings).orElse(null)
                : Agents.choose(
                        settings.text(Setting.AGENT),
                        settings.text(Setting.AGENT_CMD),
                        settings.text(Setting.MODEL),
                        host,
                        checkout);
        Map<String, String> named = parts(settings);
        if (!settings.text(Setting.SECOND_MODEL).matches("|none") && available(settings.text(Setting.SECOND_MODEL))) {
            named.put(Words.label(Seat.SECOND), settings.text(Setting.SECOND_MODEL));
        }
        Map<String, Agent> others = new TreeMap<>();
        if (hosted && base != null) {
            others.put(Cast.REVIEWER, base);
        }
        for (Map.Entry<String, String> part : named.entrySet()) {
            Matcher agent = Agents.NAMES_ONE.matcher(part.getValue());
            if (agent.matches()) {
                String rest = requireNonNullElse(agent.group(2), "").strip();
                others.put(
                        part.getKey(),
                        agent.group(1).equals("cmd")
                                ? Agents.choose("", rest, "", host, checkout)
                                : agent.group(1).equals("acp")
                                        ? Agents.choose(part.getValue(), "", "", host, checkout)
                                        : Agents.choose(agent.group(1), "", rest, host, checkout));
            } else if (base instanceof ApiAgent api) {
                others.put(part.getKey(), api.beside(part.getValue()));
            } else if (base != null) {
                String command = settings.text(Setting.AGENT_CMD);
                others.put(
                        part.getKey(),
                        Agents.choose(
                                command.isEmpty() ? base.choice() : "", command, part.getValue(), host, checkout));
            }
        }
        others.replaceAll((part, agent) -> tuned(agent, settings));
        return new Cast(hosted || base == null ? null : tuned(base, settings), others);
    }

    /** The parts that the settings name, for workers to fill with their own agents. */
    static Cast ofWorkers(Settings settings) {
        Elsewhere main = Elsewhere.named(settings.text(Setting.AGENT));
        Map<String, Agent> others = new TreeMap<>();
        parts(settings)
                .forEach((part, named) ->
                        others.put(part, Agents.NAMES_ONE.matcher(named).matches() ? Elsewhere.named(named) : main));
        // Any worker's agent could be the very one that is to be cross-checked.
        Elsewhere second = Elsewhere.named(settings.text(Setting.SECOND_MODEL));
        if (!second.choice().isEmpty()) {
            others.put(Words.label(Seat.SECOND), second);
        }
        return new Cast(main, others);
    }

    private static Map<String, String> parts(Settings settings) {
        Map<String, String> named = new TreeMap<>();
        String workers = settings.text(Setting.AGENT_TYPE);
        if (settings.text(Setting.WORKFLOW).equals("team")
                && Agents.NAMES_ONE.matcher(workers).matches()) {
            named.put(Assignment.EXECUTOR, workers);
        }
        named.putAll(settings.table(Setting.ROLES));
        named.putAll(settings.table(Setting.TIERS));
        return named;
    }

    private static Agent tuned(Agent agent, Settings settings) {
        return agent instanceof ApiAgent api ? api.with(settings.api()) : agent;
    }

    /** A second model that is missing never blocks. */
    private boolean available(String choice) {
        String client = choice.replaceFirst("(?s):.*", "");
        return !Agents.CLIENTS.contains(client) || host.which(client).isPresent();
    }

    /** The other vendor's client, if one is installed and the user has neither agreed to it nor refused it. */
    Optional<String> offer(Settings settings, Cast cast) {
        String first = cast.main() == null ? enclosing(host) : cast.main().choice();
        boolean validates = settings.workflow()
                .filter(workflow -> workflow.has(Stage.Kind.VALIDATION) || workflow.has(Stage.Kind.REVIEW))
                .isPresent();
        return Agents.CLIENTS.stream()
                .filter(client -> validates
                        && !settings.onWorkers()
                        && !settings.has(Setting.SECOND_MODEL)
                        && !settings.switchedOff().contains(Piece.CROSS_CHECK))
                .filter(client -> Agents.CLIENTS.contains(first)
                        && !client.equals(first)
                        && host.which(client).isPresent())
                .findFirst();
    }

    /** The client that started this process; empty if none did, or it left no mark. */
    public static String enclosing(Host host) {
        return host.variable("SETPOINT_HOST")
                .or(() -> new TreeMap<>(MARKS)
                        .entrySet().stream()
                                .filter(mark -> host.variable(mark.getKey()).isPresent())
                                .map(Map.Entry::getValue)
                                .findFirst())
                .orElse("");
    }

    /** With the client that reviews for a host. It is chosen once: where the host is known, only its own vendor sees the code. */
    Settings pinned(Settings settings) {
        String enclosing = enclosing(host);
        return !settings.text(Setting.AGENT).equals(Cast.HOST) || settings.has(Setting.HOST_REVIEWER)
                ? settings
                : settings.with(
                        Setting.HOST_REVIEWER,
                        Agents.CLIENTS.stream()
                                .filter(name -> (enclosing.isEmpty() || enclosing.equals(name))
                                        && host.which(name).isPresent())
                                .findFirst()
                                .orElse("none"));
    }

    /** A process of its own for the host's reviews. */
    private Optional<Agent> reviewer(Settings settings) throws IOException {
        String command = settings.text(Setting.AGENT_CMD);
        Optional<String> client = Optional.of(settings.text(Setting.HOST_REVIEWER))
                .filter(name ->
                        Agents.CLIENTS.contains(name) && host.which(name).isPresent());
        return command.isEmpty() && client.isEmpty()
                ? Optional.empty()
                : Optional.of(Agents.choose(client.orElse(""), command, settings.text(Setting.MODEL), host, checkout));
    }
}
