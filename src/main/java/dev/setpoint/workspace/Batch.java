package dev.setpoint.workspace;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Work that costs much the same for many items as for one. Those that arrive while it is under way all go with the next round. */
final class Batch<T> {
    interface Work<T> {
        void on(List<T> items) throws IOException;
    }

    private final Map<Object, T> waiting = new ConcurrentHashMap<>();
    private final Work<T> work;

    Batch(Work<T> work) {
        this.work = work;
    }

    /** Returns once a round that held {@code item} has succeeded. If another caller's round fails, this one tries its own. */
    void add(T item) throws IOException {
        // Known by identity, so that one caller's failure never passes for the success of an equal item.
        Object caller = new Object();
        waiting.put(caller, item);
        synchronized (this) {
            try {
                if (waiting.containsKey(caller)) {
                    Map<Object, T> round = Map.copyOf(waiting);
                    work.on(round.values().stream().distinct().toList());
                    waiting.keySet().removeAll(round.keySet());
                }
            } finally {
                waiting.remove(caller);
            }
        }
    }
}
