package dev.setpoint.temporal;

import static java.util.Objects.requireNonNull;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.workflow.Errand;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Venue;
import dev.setpoint.workflow.Witness;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The workers, as a run's venue. Temporal accepts one result for each step, whatever number of workers tried it. */
final class Dispatcher implements Venue {
    /** For calls that belong to no step. */
    private static final Witness NOBODY = new Witness() {
        @Override
        public void placed(String worker) {}

        @Override
        public void note(String key, Note note) {}
    };

    private final Link link;
    private final Fleet fleet;
    private final Shipping shipping;
    private final Cast cast;
    private final Pool pool;

    Dispatcher(Link link, Shipping shipping, Cast cast, Pool pool) {
        this.link = link;
        this.fleet = new Fleet(link);
        this.shipping = shipping;
        this.cast = cast;
        this.pool = pool;
    }

    @Override
    public boolean remote() {
        return true;
    }

    @Override
    public Reading measure(Errand.Measurement errand, Witness witness) throws IOException {
        Need need = Need.of(errand.check().command());
        return requireNonNull(sense(errand, errand.tree(), need, errand.timeoutMillis(), witness)
                .reading());
    }

    @Override
    public Audit audit(Errand.Inspection errand, Witness witness) throws IOException {
        // Without a browser, an audit still reads the sources, and says what it could not measure.
        Need need = fleet.meets(Need.BROWSER, witness) ? Need.BROWSER : Need.SHELL;
        return requireNonNull(
                sense(errand, errand.tree(), need, Duration.ofHours(4).toMillis(), witness)
                        .audit());
    }

    private Receipt.Product sense(Errand errand, String tree, Need need, long millis, Witness witness)
            throws IOException {
        // The same request with more time, or to be measured afresh, is another step.
        String id = link.id(errand.key(), Json.hash(errand));
        Ticket ticket = shipping.ticket(errand, "", List.of(tree), need, millis);
        while (true) {
            link.start(id, ticket, witness);
            Watch.End end = new Watch(
                            link, fleet, id, witness, pulse -> witness.placed(pulse.worker()), pool::cancelled)
                    .untilItEnds();
            if (end.receipt().isPresent()) {
                fleet.met(need);
                Receipt.Product product = shipping.unpack(end.receipt().get(), ticket.files());
                witness.placed(product.worker());
                return product;
            }
            haltUnlessWanted(end);
        }
    }

    @Override
    public void turn(Errand.Turn errand, Witness.OfTurn witness) throws IOException {
        String client = cast.of(errand.role(), errand.seat()).orElseThrow().choice();
        // What the role may not read stays here. Only the app that an evaluator uses is served from the whole tree.
        View view = errand.view();
        String head = view.head().isEmpty() ? pool.start().tree() : view.head();
        View sent = errand.browses()
                ? new View(view.tree(), head, view.hidden(), view.spared())
                : new View(view.shown(pool.store()), view.on(head).shown(pool.store()), view.hidden(), view.spared());
        Ticket ticket = shipping.ticket(
                errand.seeing(sent),
                client,
                List.of(sent.head(), sent.tree()),
                Need.agent(client, errand.browses()),
                errand.timeoutMillis());
        Following turn = new Following(errand.key(), errand.request(), errand.role(), view, ticket.files(), witness);
        do {
            link.start(turn.id, ticket, witness);
        } while (!turn.follow());
    }

    @Override
    public void rejoin(String key, Note.Turn turn, Witness.OfTurn witness) throws IOException {
        Following following = new Following(key, turn.request(), turn.role(), turn.from(), null, witness);
        following.known = turn.answer().usage();
        following.follow();
    }

    /** Returns if a step that ended with no result is to be started again. */
    private void haltUnlessWanted(Watch.End end) {
        if (end.stop().isPresent()) {
            throw new Halt(end.stop().get(), List.of());
        }
        if (pool.cancelled()) {
            throw Halt.cancelled();
        }
    }

    /** One turn, from its first heartbeat to the tree that it left. */
    private final class Following {
        private final String id;
        private final String key;
        private final String role;
        private final View from;
        /** Null if an earlier process sent it. */
        private final Depot.@Nullable Parcel sent;

        private final Witness.OfTurn witness;
        private final Set<Event.Noted> told = new HashSet<>();

        /** Null until a worker has begun. */
        private @Nullable Usage known;

        Following(
                String key,
                String request,
                String role,
                View from,
                Depot.@Nullable Parcel sent,
                Witness.OfTurn witness) {
            this.id = link.id(key, request);
            this.key = key;
            this.role = role;
            this.from = from;
            this.sent = sent;
            this.witness = witness;
        }

        /** False if it ended before any worker began it. */
        boolean follow() throws IOException {
            Watch.End end = new Watch(
                            link,
                            fleet,
                            id,
                            witness,
                            this::hear,
                            () -> pool.cancelled() || (known != null && witness.exhausted()))
                    .untilItEnds();
            if (end.receipt().isPresent()) {
                accept(end.receipt().get());
                return true;
            }
            if (known != null) {
                witness.answered(cast.name(), new Answer(Answer.Ending.INTERRUPTED, "", known), from.tree());
            }
            if (known == null || end.stop().isPresent()) {
                haltUnlessWanted(end);
            }
            return known != null;
        }

        /** The turn is noted once a worker has it, so that {@code cancel} collects it even if this process dies during its setup. */
        private void hear(Pulse pulse) {
            witness.started();
            known = pulse.spent().isEmpty() ? Usage.UNKNOWN : pulse.total();
            witness.spent(known);
            witness.placed(pulse.worker());
            tell(pulse.notes());
        }

        private void accept(Receipt receipt) throws IOException {
            Receipt.Product product = shipping.unpack(receipt, sent == null ? shipping.start() : sent);
            Receipt.Turn turn = requireNonNull(product.turn());
            Answer said = turn.answer();
            witness.placed(product.worker());
            witness.started();
            tell(product.notes());
            // A refused login or a spent quota is that worker's, and must be mended there.
            boolean its = !said.ending().spendsAttempt() && !said.text().isEmpty();
            witness.answered(
                    turn.agent(),
                    new Answer(
                            said.ending(),
                            pool.secrets().redact((its ? "On worker " + product.worker() + ": " : "") + said.text()),
                            said.usage().plus(receipt.besides(product.attempt()))),
                    Assignment.writes(role) ? from.after(pool.store(), Depot.requireHash(turn.tree())) : from.tree());
        }

        /** A worker can add to what is shown of its own turn, and to nothing that the run reads back. */
        private void tell(List<Event.Noted> notes) {
            for (Event.Noted noted : notes) {
                if (noted.key().startsWith(key + "/") && !noted.key().contains("#") && told.add(noted)) {
                    Note.in(noted)
                            .filter(note -> note instanceof Note.Notice
                                    || (note instanceof Note.Control control && !control.measured()))
                            .ifPresent(note -> witness.note(noted.key(), note));
                }
            }
        }
    }

    @Override
    public void close() {
        try (link) {
            if (pool.cancelled()) {
                link.cancelAll(NOBODY);
            }
        }
    }
}
