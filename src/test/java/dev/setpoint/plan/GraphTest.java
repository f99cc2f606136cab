package dev.setpoint.plan;

import static dev.setpoint.plan.Plans.unit;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphTest {
    static Graph graph(Subgoal... units) {
        return new Graph(Plan.of(List.of(units)));
    }

    static Subgoal writing(String... globs) {
        return Subgoal.of("u", "Build it", List.of(), List.of(globs), List.of());
    }

    @Test
    void leavesGoByPriorityAtEachLevelThenAsWritten() {
        Graph graph = graph(
                unit("extra", "{priority: 'p2'}"),
                unit("b", "{}"),
                unit("group", "{}"),
                unit("a", "{}"),
                unit("late", "{parent: 'group', priority: 'p2'}"),
                unit("early", "{parent: 'group', priority: 'p0'}"),
                unit("first", "{priority: 'p0'}"));
        assertThat(graph.leaves()).extracting(Subgoal::id).containsExactly("first", "b", "early", "late", "a", "extra");
        assertThat(graph.needs("late")).containsExactlyInAnyOrder("first", "early");
        assertThat(graph.needs("extra")).containsExactly("first");
    }

    @Test
    void needsAreInheritedAndAGroupMeansItsLeaves() {
        Graph graph = graph(
                unit("db", "{needs: ['setup', 'landed']}"),
                unit("setup", "{}"),
                unit("a", "{parent: 'db'}"),
                unit("b", "{parent: 'db'}"),
                unit("ui", "{needs: ['db']}"));
        assertThat(graph.needs("a")).containsExactly("setup");
        assertThat(graph.needs("ui")).containsExactly("a", "b");
    }

    @Test
    void aBlockerDoesNotBlockWhatItNeeds() {
        Graph graph = graph(
                unit("p", "{priority: 'p0', needs: ['x']}"),
                unit("q", "{priority: 'p0'}"),
                unit("x", "{needs: ['y']}"),
                unit("y", "{}"),
                unit("z", "{}"));
        assertThat(graph.needs("y")).containsExactly("q");
        assertThat(graph.needs("z")).containsExactly("p", "q");
        assertThat(graph.needs("q")).isEmpty();
    }

    @Test
    void aLongChainNeedsNoDeepStack() {
        List<Subgoal> chain = new ArrayList<>(Plans.chain(5000));
        chain.set(0, Plans.with(chain.get(0), "{priority: 'p0'}"));
        Graph graph = new Graph(Plan.of(chain));
        assertThat(graph.leaves())
                .isEqualTo(chain)
                .allMatch(leaf -> graph.needs(leaf.id()).equals(Set.copyOf(leaf.needs())));
    }

    @Property(seed = "1", tries = 400)
    void aPlanIsRefusedOrRunsToItsEndInTheOrderAskedFor(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(10);
        List<Subgoal> units = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            String parent = i > 0 && random.nextInt(3) == 0 ? "u" + random.nextInt(i) : "";
            String need = random.nextInt(3) == 0 ? "'u" + random.nextInt(size) + "'" : "";
            units.add(unit(
                    "u" + i,
                    "{parent: '" + parent + "', needs: [" + need + "], priority: 'p" + random.nextInt(3) + "'}"));
        }
        Collections.shuffle(units, random);
        Map<String, Set<String>> asked = asked(units);

        boolean valid = Rules.structure(Plan.of(units)).isEmpty();
        assertThat(valid).isEqualTo(finishes(asked));
        if (valid) {
            Graph graph = new Graph(Plan.of(units));
            Map<String, Set<String>> needs = new HashMap<>();
            graph.leaves().forEach(leaf -> needs.put(leaf.id(), graph.needs(leaf.id())));
            assertThat(needs.keySet()).isEqualTo(asked.keySet());
            assertThat(finishes(needs)).isTrue();
            needs.forEach((leaf, ids) -> {
                assertThat(ids.containsAll(asked.get(leaf))).isTrue();
                assertThat(ids).allMatch(id -> asked.get(leaf).contains(id) || blocks(units, id, leaf));
            });
            // A blocker is left out only where it would close a cycle.
            for (Subgoal blocker : units) {
                for (String leaf : needs.keySet()) {
                    if (blocks(units, blocker, leaf) && !needs.get(leaf).containsAll(below(units, blocker.id()))) {
                        Map<String, Set<String>> more = new HashMap<>(needs);
                        more.put(leaf, below(units, blocker.id()));
                        assertThat(finishes(more)).isFalse();
                    }
                }
            }
        }
    }

    static Set<String> below(List<Subgoal> units, String id) {
        Set<String> leaves = units.stream()
                .filter(unit -> unit.parent().equals(id))
                .flatMap(child -> below(units, child.id()).stream())
                .collect(toSet());
        return leaves.isEmpty() ? Set.of(id) : leaves;
    }

    static Map<String, Set<String>> asked(List<Subgoal> units) {
        Map<String, Set<String>> asked = new HashMap<>();
        for (Subgoal unit : units) {
            for (String leaf : below(units, unit.id())) {
                Set<String> needs = asked.computeIfAbsent(leaf, id -> new HashSet<>());
                unit.needs().forEach(need -> needs.addAll(below(units, need)));
            }
        }
        return asked;
    }

    static boolean blocks(List<Subgoal> units, String first, String leaf) {
        return units.stream().anyMatch(unit -> below(units, unit.id()).contains(first) && blocks(units, unit, leaf));
    }

    static boolean blocks(List<Subgoal> units, Subgoal blocker, String leaf) {
        return blocker.priority() == Subgoal.Priority.P0
                && units.stream()
                        .filter(unit ->
                                unit.parent().equals(blocker.parent()) && unit.priority() != Subgoal.Priority.P0)
                        .anyMatch(unit -> below(units, unit.id()).contains(leaf));
    }

    static boolean finishes(Map<String, Set<String>> needs) {
        Set<String> landed = new HashSet<>();
        for (int round = 0; round < needs.size(); round++) {
            needs.keySet().stream()
                    .filter(id -> landed.containsAll(needs.get(id)))
                    .forEach(landed::add);
        }
        return landed.size() == needs.size();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.txt          | b.txt            | false
            u1.txt         | u11.txt          | false
            src/a/**       | src/b/**         | false
            src/a          | src/ab           | false
            src/a.js       | src/b.js         | false
            a.txt          | src/b.js         | false
            ./a.txt        | src/**           | false
            src/*.js       | src/*.css        | false
            src/*.js       | src/a/**         | false
            **/*.md        | src/**/*.js      | false
            a.txt          | ./a.txt          | true
            a.txt          | src/**           | true
            src            | src/a.js         | true
            lib/           | app/             | true
            src/lib.rs     | src/lib.rs/a.js  | true
            src/a*         | src/*b.js        | true
            src/{a,b}.js   | src/b.js         | true
            {src/a,lib}/x  | lib/x            | true
            .              | src/a.js         | true
            """)
    void clashes(String a, String b, boolean expected) {
        assertThat(Graph.clash(writing(a), writing(b))).isEqualTo(expected);
        assertThat(Graph.clash(writing(b), writing(a))).isEqualTo(expected);
    }

    @Test
    void onePairOfWritesIsEnough() {
        assertThat(Graph.clash(writing("a.txt", "b.txt"), writing("c.txt", "b.txt")))
                .isTrue();
    }

    @Test
    void undeclaredWritesClashWithEverything() {
        assertThat(Graph.clash(writing(), writing("a.txt"))).isTrue();
        assertThat(Graph.clash(writing("a.txt"), writing())).isTrue();
    }

    @Property(seed = "2", tries = 3000)
    void patternsThatMatchOneFileClash(@ForAll long seed) {
        Random random = new Random(seed);
        String a = glob(random);
        String b = glob(random);
        List<String> folders = List.of("", "a/", "b/", "ab/");
        Predicate<String> both = Glob.anyOf(List.of(a)).and(Glob.anyOf(List.of(b)));
        Optional<String> shared = folders.stream()
                .flatMap(top -> folders.stream().map(next -> top + next))
                .flatMap(folder -> Stream.of("a", "a.js", "b.js", "ab.css").map(file -> folder + file))
                .filter(both)
                .findFirst();
        assertThat(shared.isEmpty() || Graph.clash(writing(a), writing(b)))
                .as("%s and %s match %s", a, b, shared)
                .isTrue();
    }

    static String glob(Random random) {
        List<String> names = List.of(
                "a", "b", "*", "**", "a*", "?b", "{a,b}", "{a/b,b}", "a**", "a.js", "*.js", "*.{js,css}", "**.css");
        return List.of("", "", "./").get(random.nextInt(3))
                + random.ints(1 + random.nextInt(3), 0, names.size())
                        .mapToObj(names::get)
                        .collect(joining("/"))
                + (random.nextInt(6) == 0 ? "/" : "");
    }
}
