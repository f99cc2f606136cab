package dev.setpoint.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.Errand;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The run's side of the store: it sends each tree once, and fetches what workers made. */
final class Shipping {
    /** An attempt also installs packages, and may wait for a slot or a port. */
    private static final Duration SLACK = Duration.ofMinutes(30);

    private final RunState run;
    private final Settings settings;
    private final Settings shared;
    private final Pool pool;
    private final Depot depot;
    private final Map<String, Depot.Parcel> holders = new ConcurrentHashMap<>();
    private final Map<String, Object> sending = new ConcurrentHashMap<>();
    private Depot.@Nullable Parcel start;

    Shipping(RunState run, Settings settings, Pool pool, Depot depot) throws IOException {
        this.run = run;
        this.settings = settings;
        this.shared = settings.forWorkers(pool.store(), pool.start()).map(pool.secrets()::redact);
        this.pool = pool;
        this.depot = depot;
    }

    /** Sends what a worker will need for {@code errand}. The last of {@code trees} is the one to work on. */
    Ticket ticket(Errand errand, String client, List<String> trees, Need need, long millis) throws IOException {
        Depot.Parcel first = start();
        String checkout = run.request().checkout();
        Ticket.Order order = new Ticket.Order(
                errand, client, shared, checkout, run.folder().path().toString());
        String text = Json.text(order);
        boolean inline = !(errand instanceof Errand.Turn) && text.length() <= Ticket.MOST_INLINE;
        return new Ticket(
                depot.run(),
                Json.hash(List.of(Host.name(), checkout, first.commit().length()))
                        .substring(0, 16),
                first,
                pool.start().tree(),
                inline
                        ? holder(trees.getFirst())
                        : depot.send("order", first, trees.stream().distinct().toList(), text),
                inline ? order : null,
                need.queue(),
                millis + settings.duration(Setting.CHECK_TIMEOUT).plus(SLACK).toMillis(),
                settings.duration(Setting.HEARTBEAT_TIMEOUT).toMillis());
    }

    /** Brings the product's tree into this repository's objects, and its evidence into the run's folder. Only what {@code sent} lacks travels. */
    Receipt.Product unpack(Receipt receipt, Depot.Parcel sent) throws IOException {
        Depot.Parcel parcel = receipt.parcel();
        Receipt.Product product;
        if (parcel == null) {
            product = requireNonNull(receipt.inline());
        } else {
            depot.fetch(parcel, sent);
            product = Json.read(depot.message(parcel).getBytes(UTF_8), Receipt.Product.class);
            if (product.turn() != null) {
                holders.putIfAbsent(product.turn().tree(), parcel);
            }
        }
        for (Map.Entry<String, byte[]> file : product.evidence().entrySet()) {
            Path path = Path.of(file.getKey()).normalize();
            if (path.getNameCount() > 1 && (path.startsWith("audits") || path.startsWith("browser"))) {
                Disk.replace(run.folder().path().resolve(path), file.getValue());
            }
        }
        return product;
    }

    synchronized Depot.Parcel start() throws IOException {
        if (start == null) {
            start = depot.sendStart(pool.start(), run.opened().at());
            holders.put(pool.start().tree(), start);
        }
        return start;
    }

    private Depot.Parcel holder(String tree) throws IOException {
        synchronized (sending.computeIfAbsent(tree, _ -> new Object())) {
            Depot.Parcel holder = holders.get(tree);
            if (holder == null) {
                holder = depot.send("tree", start(), List.of(tree), "");
                holders.put(tree, holder);
            }
            return holder;
        }
    }
}
