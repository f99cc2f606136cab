package dev.setpoint.workflow;

import dev.setpoint.agent.Agents;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.journal.Disk;
import dev.setpoint.plan.Graph;
import dev.setpoint.plan.Handoff;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.plan.TaskCard;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes each unit's task card, and the packet that its roles get, to the run's folder. */
final class Cards {
    private Cards() {}

    static void write(Context context, Agenda agenda) throws IOException {
        Path folder = context.steps().state().folder().path().resolve("cards");
        Graph graph = new Graph(agenda.plan());
        for (Subgoal unit : graph.leaves()) {
            Handoff handoff = Handoff.of(agenda.source(), agenda.plan(), unit);
            Path packet = folder.resolve(unit.id() + ".md");
            Disk.write(
                    packet,
                    context.packet(
                                    agenda,
                                    unit,
                                    handoff,
                                    List.of(),
                                    context.request().lessons())
                            .text());
            Disk.write(
                    folder.resolve(unit.id() + ".yaml"),
                    TaskCard.yaml(
                            agenda.plan(),
                            unit,
                            handoff,
                            context.settings().limits(),
                            roles(context, unit, packet.toString()),
                            graph.needs(unit.id()).stream()
                                    .sorted()
                                    .limit(Undertaking.MOST_EVIDENCE)
                                    .map(need -> "the criteria that unit " + need + " met")
                                    .toList()));
        }
    }

    private static List<TaskCard.Role> roles(Context context, Subgoal unit, String packet) {
        Settings settings = context.settings();
        String level = Agents.CLIENTS.contains(settings.text(Setting.AGENT))
                        || settings.text(Setting.AGENT).equals(ApiAgent.NAME)
                ? "system"
                : "prompt";
        List<String> never = Stream.concat(
                        settings.list(Setting.FORBIDDEN_READ).stream(),
                        Stream.of("any other turn's transcript and ignored files"))
                .toList();
        List<String> forExecutor = Stream.of(
                        unit.forbidden(),
                        context.holdsOut() && unit.tested() ? List.of("the held-out tests") : List.<String>of(),
                        never)
                .flatMap(List::stream)
                .toList();
        List<String> rest = List.of("every other file");
        String first = "identity and hard rules";
        List<TaskCard.Role> roles = new ArrayList<>();
        if (unit.tested()) {
            roles.add(new TaskCard.Role(
                    Assignment.QA,
                    List.of("the criteria"),
                    rest,
                    never,
                    packet,
                    "writes the tests before any code exists",
                    first,
                    level));
            roles.add(new TaskCard.Role(
                    ReviewBrief.TESTS,
                    List.of("the tests", "how they fail"),
                    rest,
                    never,
                    packet,
                    "judges tests that it didn't write, and can only read",
                    first,
                    level));
        }
        roles.add(new TaskCard.Role(
                Assignment.EXECUTOR,
                unit.reads(),
                rest,
                forExecutor,
                packet,
                "writes the code, and judges nothing",
                first,
                level));
        roles.add(new TaskCard.Role(
                ReviewBrief.CODE,
                List.of("the diff", "the measurements"),
                rest,
                never,
                packet,
                "judges code that it didn't write, and can only read",
                first,
                level));
        return roles;
    }
}
