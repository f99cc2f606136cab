package dev.setpoint.temporal;

import dev.setpoint.service.Station;
import dev.setpoint.settings.Setting;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Start;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A worker's side of the store, for one run. It fetches each parcel once. */
final class Mirror {
    private final Depot depot;
    private final Start start;
    private final Depot.Parcel first;
    private final Set<Depot.Parcel> held = ConcurrentHashMap.newKeySet();
    private final Map<Depot.Parcel, Object> fetching = new ConcurrentHashMap<>();

    /** Runs on one repository share a folder, and so their objects and workspaces. The store is always the worker's own. */
    Mirror(Station station, Host host, Ticket ticket) throws IOException {
        if (!ticket.repository().matches("[0-9a-f]{16}")) {
            throw new IllegalArgumentException("not a repository's name: " + ticket.repository());
        }
        this.first = ticket.start();
        this.start = new Start(
                first.commit(), "", first.commit(), Depot.requireHash(ticket.startTree()), Map.of(), List.of());
        this.depot = new Depot(
                Depot.mirror(host, station.folder().resolve(ticket.repository()), first),
                station.settings().text(Setting.STORE),
                ticket.run());
    }

    Depot depot() {
        return depot;
    }

    Start start() {
        return start;
    }

    void fetch(Depot.Parcel parcel) throws IOException {
        if (!parcel.equals(first)) {
            fetch(first);
        }
        synchronized (fetching.computeIfAbsent(parcel, _ -> new Object())) {
            if (held.contains(parcel)) {
                return;
            }
            if (parcel.equals(first)) {
                depot.fetchStart();
            } else {
                depot.fetch(parcel, first);
            }
            held.add(parcel);
        }
    }

    Depot.Parcel send(String kind, Depot.Parcel after, String tree, String message) throws IOException {
        Depot.Parcel parcel = depot.send(kind, after, List.of(tree), message);
        held.add(parcel);
        return parcel;
    }
}
