package dev.setpoint.workflow;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.brief.Schemas;
import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.Meter;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.sensor.audit.Auditors;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.View;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/**
 * Carries steps out on this machine, for a run of this process or of another.
 *
 * @param evidence the folder for screenshots and the app's logs
 */
public record Workshop(Pool pool, Meter meter, Cast cast, Settings settings, Path evidence) implements Venue {
    public static Workshop of(Pool pool, Cast cast, Settings settings, String build, Path evidence) {
        return new Workshop(pool, new Meter(pool, settings.list(Setting.REPORTS), build), cast, settings, evidence);
    }

    @Override
    public Reading measure(Errand.Measurement errand, Witness witness) throws IOException {
        return meter.measure(errand.tree(), errand.check(), Duration.ofMillis(errand.timeoutMillis()), errand.reuse());
    }

    @Override
    public Audit audit(Errand.Inspection errand, Witness witness) throws IOException {
        return settings.audits(pool, meter, evidence.resolve("audits"))
                .take(errand.tree(), "", null, Auditors.named(errand.skills()), skill -> {});
    }

    @Override
    public void turn(Errand.Turn errand, Witness.OfTurn witness) throws IOException {
        Agent agent = cast.of(errand.role(), errand.seat()).orElseThrow();
        try (Tour tour = errand.browses() ? Tour.to(errand, pool, settings.rig(), evidence, witness) : null;
                Workspace workspace = pool.lease(Pool.Use.AGENT, errand.role() + " " + errand.unit())) {
            workspace.reset(errand.view(), Assignment.writes(errand.role()));
            for (Map.Entry<String, String> note : errand.notes().entrySet()) {
                Disk.write(workspace.notes().resolve(Path.of(note.getKey()).getFileName()), note.getValue());
            }
            workspace.claim(errand.key() + Turns.NOTE);
            witness.started();
            TurnObserver observer = new TurnObserver(errand, workspace, witness);
            Crew.Work<Answer> work = () -> agent.work(assignment(errand), workspace, observer);
            Answer said = tour == null ? work.run() : tour.during(workspace, work);
            if (errand.role().endsWith(Cast.REVIEWER)
                    && said.ending() == Answer.Ending.DONE
                    && (observer.wrote()
                            || (pool.sandbox() instanceof Sandbox.None
                                    && !workspace
                                            .snapshot()
                                            .equals(errand.view().shown(pool.store()))))) {
                said = Answer.ofWriter(said.usage());
            }
            Answer safe = new Answer(said.ending(), pool.secrets().redact(said.text()), said.usage());
            witness.answered(agent.name(), safe, "");
            witness.answered(agent.name(), safe, left(errand.role(), errand.view(), workspace));
            workspace.settle();
        }
    }

    /** The whole tree, as a role that started {@code from} a view has left it. */
    static String left(String role, View from, Workspace workspace) throws IOException {
        return Assignment.writes(role) ? from.after(workspace.pool().store(), workspace.snapshot()) : from.tree();
    }

    private static Assignment assignment(Errand.Turn errand) {
        return new Assignment(
                errand.role(),
                errand.unit(),
                errand.attempt(),
                errand.brief(),
                Schemas.of(errand.role()).orElse(""),
                Duration.ofMillis(errand.timeoutMillis()),
                errand.costLeft());
    }
}
