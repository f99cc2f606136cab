package dev.setpoint.judge;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.workspace.Change;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How some work is to be shown done, fixed before its first edit.
 *
 * @param locked the acceptance tests and what they rely on, as they must stay
 * @param heldOut those of them that no executor may read
 */
public record Proof(List<Claim> claims, List<Change> locked, List<String> heldOut) {
    public static final Proof NONE = new Proof(List.of(), List.of(), List.of());

    /** What a finding blocks if a named acceptance test is not among the results. That is QA's to mend. */
    public static final String TESTS_RUN = "each criterion's tests are run";

    /**
     * One basis for one criterion.
     *
     * @param check null where a reviewer judges it
     * @param origin the tree on which the check was read before the work
     * @param tests the names of the acceptance tests that show it
     */
    public record Claim(
            String id, String text, @Nullable Check check, String origin, List<String> tests, boolean heldOut) {
        public static Claim judged(String id, String text) {
            return new Claim(id, text, null, "", List.of(), false);
        }

        public static Claim measured(String id, String text, Check check, String origin) {
            return new Claim(id, text, check, origin, List.of(), false);
        }

        /** Whether a result is one of this claim's tests, however its runner spells the name. */
        public boolean shownBy(String result) {
            List<String> id = parts(result);
            return tests.stream()
                    .map(Claim::parts)
                    .anyMatch(name -> !name.isEmpty() && Collections.indexOfSubList(id, name) >= 0);
        }

        /** A name's suite, title and parameters. */
        private static List<String> parts(String name) {
            return Stream.of(name.split(" [›>] |::|[#/.\\[(]"))
                    .map(Claim::letters)
                    .filter(part -> !part.isEmpty())
                    .toList();
        }

        /** That none of its tests is among {@code results}. */
        public Finding unrun(List<TestCase> results) {
            return Finding.of(
                    Finding.Kind.FAILING,
                    "criterion " + id,
                    heldOut
                            ? "none of its held-out tests was run"
                            : "no test called " + Words.some(tests) + " was run. The runner reported: "
                                    + Words.line(
                                            results.stream()
                                                    .limit(10)
                                                    .map(TestCase::id)
                                                    .collect(joining("; ")),
                                            800),
                    TESTS_RUN);
        }

        /** Whether {@code text} holds a test's name, whatever its case and punctuation. */
        public static boolean spells(String text, String name) {
            return !parts(name).isEmpty() && parts(name).stream().allMatch(letters(text)::contains);
        }

        private static String letters(String name) {
            return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
        }
    }

    /** All of them together. Where two lock one file, the later holds. */
    public static Proof ofAll(Collection<Proof> proofs) {
        Map<String, Change> locked = new LinkedHashMap<>();
        proofs.forEach(proof -> proof.locked.forEach(file -> locked.put(file.path(), file)));
        return new Proof(
                proofs.stream().flatMap(proof -> proof.claims.stream()).toList(),
                List.copyOf(locked.values()),
                proofs.stream()
                        .flatMap(proof -> proof.heldOut.stream())
                        .distinct()
                        .toList());
    }

    public static Proof of(List<Claim> claims) {
        return new Proof(claims, List.of(), List.of());
    }

    /**
     * What is left of {@code proofs}, which are in the order in which they landed, once some criteria are replaced. Tests that
     * a later proof revised are compared from then on with how they were revised.
     */
    public static List<Proof> inForce(List<Proof> proofs, Collection<String> replaced) {
        List<Proof> left = new ArrayList<>();
        for (int i = 0; i < proofs.size(); i++) {
            Proof proof = proofs.get(i);
            List<Claim> claims = proof.claims.stream()
                    .filter(claim -> !replaced.contains(claim.id()))
                    .toList();
            Optional<String> revised = !proof.partlyReplacedBy(replaced)
                    ? Optional.empty()
                    : proofs.subList(i + 1, proofs.size()).stream()
                            .filter(later -> later.locked.stream()
                                    .anyMatch(file -> file.before() != null
                                            && proof.lockedPaths().contains(file.path())))
                            .map(later -> later.claims.getFirst().origin())
                            .reduce((first, last) -> last);
            left.add(
                    claims.stream().allMatch(claim -> claim.tests().isEmpty())
                            ? of(claims)
                            : new Proof(
                                    claims.stream()
                                            .map(claim -> new Claim(
                                                    claim.id(),
                                                    claim.text(),
                                                    claim.check(),
                                                    revised.orElse(claim.origin()),
                                                    claim.tests(),
                                                    claim.heldOut()))
                                            .toList(),
                                    proof.locked,
                                    proof.heldOut));
        }
        return left;
    }

    /** Whether its files hold tests both of criteria that are replaced and of criteria that stay. */
    public boolean partlyReplacedBy(Collection<String> replaced) {
        return claims.stream()
                        .filter(claim -> !claim.tests().isEmpty())
                        .map(claim -> replaced.contains(claim.id()))
                        .distinct()
                        .count()
                == 2;
    }

    public Proof without(String id) {
        return new Proof(claims.stream().filter(claim -> !claim.id().equals(id)).toList(), locked, heldOut);
    }

    public List<Claim> judged() {
        return claims.stream().filter(claim -> claim.check() == null).toList();
    }

    /** The claims that their checks show. A check that could show nothing before the work only guards what a reviewer judges. */
    public List<Claim> measured() {
        Set<Claim> judged = new HashSet<>(judged());
        return claims.stream()
                .filter(claim -> claim.check() != null && !judged.contains(Claim.judged(claim.id(), claim.text())))
                .toList();
    }

    public List<String> lockedPaths() {
        return locked.stream().map(Change::path).toList();
    }

    /** The locked files that an executor may read. */
    public List<String> openPaths() {
        return lockedPaths().stream().filter(file -> !heldOut.contains(file)).toList();
    }
}
