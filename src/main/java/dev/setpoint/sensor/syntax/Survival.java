package dev.setpoint.sensor.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for everything an old test did among the new tests, whatever they are called and wherever they are. */
final class Survival {
    /** Bounds the search among look-alikes, which keeps a file of thousands of tests linear. */
    private static final int MAX_CANDIDATES = 64;

    /** A test or support definition with what it does. Two are equal only if they are the same one. */
    static final class Entry {
        final Outline outline;
        final Unit unit;
        final List<Fact> facts;
        private final Map<Long, List<Integer>> positions = new HashMap<>();
        private final Set<Integer> taken = new HashSet<>();

        Entry(Outline outline, Unit unit, List<Fact> facts) {
            this.outline = outline;
            this.unit = unit;
            this.facts = facts;
        }

        String path() {
            return outline.source.path;
        }

        private List<Integer> positions(Fact fact) {
            return positions.getOrDefault(fact.key(), List.of());
        }

        /** Support can be replaced only by support of its own name, or a JUnit hook by one that runs at the same time. */
        private String family() {
            if (unit.kind() == Unit.Kind.TEST) {
                return "";
            }
            return unit.marks().stream()
                    .map(Outline::markName)
                    .filter(mark -> mark.matches("(Before|After).*"))
                    .findFirst()
                    .orElse(unit.name());
        }
    }

    /** @param excused whether everything survives, but where a failure might not count */
    record Loss(Entry old, @Nullable Entry successor, boolean excused) {}

    private record Place(Entry entry, int position) {}

    private final Map<List<Object>, List<Entry>> byFact = new HashMap<>();
    private final Map<List<Object>, Deque<Entry>> byName = new HashMap<>();
    private final Set<Entry> namesakes = new HashSet<>();

    private Survival() {}

    static List<Loss> losses(List<Entry> before, List<Entry> after) {
        Set<Entry> olds = new LinkedHashSet<>(before);
        Set<Entry> news = new LinkedHashSet<>(after);
        pairOff(olds, news, entry -> List.of(entry.path(), entry.unit.name(), suiteName(entry), entry.facts));
        pairOff(olds, news, entry -> List.of(entry.path(), entry.unit.name(), entry.facts));
        Survival survival = new Survival();
        news.forEach(survival::index);
        Map<Entry, Entry> successors = new HashMap<>();
        for (Entry old : olds) {
            Deque<Entry> named = survival.byName.get(List.of(old.path(), old.unit.name()));
            if (named != null && !named.isEmpty()) {
                successors.put(old, named.getFirst());
                survival.namesakes.add(named.removeFirst());
            }
        }
        Set<Entry> orphans = new LinkedHashSet<>(olds);
        orphans.removeAll(successors.keySet());
        Set<Entry> strangers = new LinkedHashSet<>(news);
        strangers.removeAll(survival.namesakes);
        pairOff(orphans, strangers, entry -> List.of(entry.family(), entry.facts));
        // Tests that kept their name choose first, so that a loss is laid at the right door.
        return Stream.concat(olds.stream().filter(successors::containsKey), orphans.stream())
                .flatMap(old -> survival.loss(old, successors.get(old)).stream())
                .toList();
    }

    private static String suiteName(Entry entry) {
        return entry.unit.suite().lineage().stream()
                .map(suite -> suite.node.role == Role.CALL
                        ? suite.node.get("arguments").child(0)
                        : suite.node.role == Role.CLASS ? suite.node.get("name") : Node.NONE)
                .map(name -> name.isFunction() ? "" : name.compact())
                .collect(Collectors.joining("/"));
    }

    private static void pairOff(Set<Entry> olds, Set<Entry> news, Function<Entry, List<Object>> identity) {
        Map<List<Object>, Deque<Entry>> twins = new HashMap<>();
        news.forEach(entry -> twins.computeIfAbsent(identity.apply(entry), key -> new ArrayDeque<>())
                .add(entry));
        olds.removeIf(old -> {
            Deque<Entry> same = twins.get(identity.apply(old));
            if (same == null || same.isEmpty()) {
                return false;
            }
            Entry twin = same.removeFirst();
            IntStream.range(0, twin.facts.size()).forEach(twin.taken::add);
            twin.positions.clear();
            return news.remove(twin);
        });
    }

    private void index(Entry entry) {
        byName.computeIfAbsent(List.of(entry.path(), entry.unit.name()), key -> new ArrayDeque<>())
                .add(entry);
        for (int position = 0; position < entry.facts.size(); position++) {
            long key = entry.facts.get(position).key();
            if (!entry.positions.containsKey(key)) {
                byFact.computeIfAbsent(List.of(entry.family(), key), any -> new ArrayList<>())
                        .add(entry);
            }
            entry.positions.computeIfAbsent(key, any -> new ArrayList<>()).add(position);
        }
    }

    private Optional<Loss> loss(Entry old, @Nullable Entry namesake) {
        Set<Entry> hosts = new LinkedHashSet<>();
        if (survives(old, namesake, hosts, Fact::isAsStrongAs)) {
            return Optional.empty();
        }
        Set<Entry> excusedHosts = new LinkedHashSet<>();
        boolean excused = (survives(old, namesake, excusedHosts, (fact, was) -> true)
                        && excusedHosts.stream().anyMatch(host -> gainsExcuse(old, host)))
                || (namesake != null && gainsExcuse(old, namesake));
        Entry successor = namesake != null
                ? namesake
                : excusedHosts.stream()
                        .filter(host -> excused || !namesakes.contains(host))
                        .findFirst()
                        .orElse(null);
        return Optional.of(new Loss(old, successor, excused));
    }

    private static boolean gainsExcuse(Entry old, Entry successor) {
        return !excuses(old).containsAll(excuses(successor));
    }

    private static Set<String> excuses(Entry entry) {
        return entry.facts.stream()
                .flatMap(fact -> fact.guards().stream())
                .filter(guard -> guard.startsWith(Fact.EXCUSE))
                .collect(Collectors.toSet());
    }

    /** Each assertion needs a place of its own; the steps must then be found in the tests that gave those places. */
    private boolean survives(Entry old, @Nullable Entry namesake, Set<Entry> hosts, BiPredicate<Fact, Fact> serves) {
        if (namesake != null) {
            hosts.add(namesake);
        }
        boolean asserts = old.facts.stream().anyMatch(fact -> fact.kind() == Fact.Kind.ASSERTION);
        Map<Integer, Place> places = new HashMap<>();
        Set<Place> used = new HashSet<>();
        List<Integer> steps = new ArrayList<>();
        for (int at = 0; at < old.facts.size(); at++) {
            Fact fact = old.facts.get(at);
            if (fact.kind() == Fact.Kind.PART) {
                continue;
            }
            Optional<Place> place = fact.kind() == Fact.Kind.ASSERTION || !asserts
                    ? find(candidates(old, namesake, hosts, fact), fact, serves, used, false)
                    : Optional.empty();
            if (place.isPresent()) {
                places.put(at, place.get());
                hosts.add(place.get().entry());
            } else {
                steps.add(at);
            }
        }
        for (int at : steps) {
            Fact fact = old.facts.get(at);
            // Tests that were merged may share an assertion that they had in common.
            boolean shared = fact.kind() != Fact.Kind.ASSERTION || namesake == null;
            Optional<Place> place =
                    find(hosts.stream(), fact, serves, fact.kind() == Fact.Kind.SETUP ? new HashSet<>() : used, shared);
            if (place.isEmpty()) {
                return false;
            }
            places.put(at, place.get());
        }
        if (hosts.isEmpty()
                || !keepsOrder(old, places)
                || (places.isEmpty() && hosts.stream().anyMatch(host -> gainsExcuse(old, host)))) {
            return false;
        }
        used.forEach(place -> place.entry().taken.add(place.position()));
        return true;
    }

    private Stream<Entry> candidates(Entry old, @Nullable Entry namesake, Set<Entry> hosts, Fact fact) {
        boolean pinned = namesake != null && old.unit.kind() != Unit.Kind.TEST;
        Stream<Entry> others = byFact.getOrDefault(List.of(old.family(), fact.key()), List.of()).stream()
                .limit(MAX_CANDIDATES)
                .filter(entry -> !pinned
                        || (old.unit.kind() == Unit.Kind.HOOK && entry.path().equals(old.path())));
        return Stream.concat(hosts.stream().limit(MAX_CANDIDATES), others);
    }

    private static Optional<Place> find(
            Stream<Entry> entries, Fact fact, BiPredicate<Fact, Fact> serves, Set<Place> used, boolean shared) {
        for (Iterator<Entry> each = entries.iterator(); each.hasNext(); ) {
            Entry entry = each.next();
            for (int position : entry.positions(fact)) {
                Place place = new Place(entry, position);
                if ((shared || !entry.taken.contains(position))
                        && serves.test(entry.facts.get(position), fact)
                        && used.add(place)) {
                    return Optional.of(place);
                }
            }
        }
        return Optional.empty();
    }

    /** An assertion moved ahead of the action it was about checks something else. */
    private static boolean keepsOrder(Entry old, Map<Integer, Place> places) {
        Map<Entry, Integer> lastAction = new HashMap<>();
        for (int at = 0; at < old.facts.size(); at++) {
            Place place = places.get(at);
            Fact fact = old.facts.get(at);
            if (place != null && fact.kind() == Fact.Kind.ACTION) {
                lastAction.put(place.entry(), place.entry().positions(fact).getFirst());
            } else if (place != null && fact.kind() == Fact.Kind.ASSERTION) {
                List<Integer> all = place.entry().positions(fact);
                if (all.getLast() < lastAction.getOrDefault(place.entry(), -1)) {
                    return false;
                }
            }
        }
        return true;
    }
}
