package dev.setpoint.workflow;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.workspace.Delivery;
import dev.setpoint.workspace.Merge;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run's work as the commits of its branch: one for each unit that landed, then whatever is not verified yet. */
public final class Commits {
    /** Begins the id of the landing that removes the tests of replaced criteria. */
    static final String RETIRED = "(retired)";

    private final RunState run;
    private final List<Delivery.Commit> commits = new ArrayList<>();
    private final Map<String, Subgoal> units;
    private String tree;

    private Commits(RunState run) {
        this.run = run;
        this.tree = run.request().start().tree();
        this.units = run.leaves().stream().collect(Collectors.toMap(Subgoal::id, unit -> unit));
    }

    public static List<Delivery.Commit> of(RunState run, Store store, boolean verified) throws IOException {
        Commits branch = new Commits(run);
        for (Standing landed : run.landings()) {
            Proof proof = requireNonNullElse(landed.proof(), Proof.NONE);
            branch.add(
                    landed.tree(),
                    "",
                    branch.title(landed.unit()),
                    proof.claims().stream()
                            .map(claim -> claim.check() == null
                                    ? "Judged: " + Words.line(claim.text(), 200)
                                    : "Measured: " + claim.check().criterion()));
        }
        branch.add(
                run.candidate(),
                verified ? "" : "Unverified: ",
                branch.title(run.candidateUnit()),
                run.terms().checks().stream().filter(check -> verified).map(check -> "Verified: " + check.criterion()));
        for (Standing unit : run.unfinished()) {
            Merge merge = Merge.of(store, unit.base(), branch.tree, unit.tree());
            branch.add(
                    merge.tree(),
                    "Unverified: ",
                    branch.title(unit.unit()),
                    merge.conflicts().stream().map(file -> "Conflict: " + file));
        }
        return branch.commits;
    }

    private String title(String id) {
        Subgoal unit = units.get(id);
        Matcher steer = Pattern.compile("steer-(\\d+)").matcher(id);
        if (unit != null) {
            return unit.goal();
        } else if (steer.matches()) {
            return run.steers().get(Integer.parseInt(steer.group(1)) - 1);
        } else if (id.startsWith(RETIRED)) {
            return "Remove the tests of replaced criteria";
        } else if (id.contains("scaffold")) {
            return "Set up the project";
        }
        if (id.matches("validation.*|verify.*")) {
            return "Mend what the reviewers found";
        }
        return id.startsWith("command-")
                ? "Make the workflow's command pass"
                : id.matches("stability.*|qa.*") && !units.isEmpty()
                        ? "Make the units work together"
                        : run.request().goal();
    }

    private void add(String next, String prefix, String title, Stream<String> evidence) {
        if (next.equals(tree)) {
            return;
        }
        String text = title.strip();
        tree = next;
        commits.add(new Delivery.Commit(
                next,
                prefix + Words.line(text.lines().findFirst().orElse(""), 72) + "\n\n"
                        + (text.length() > 72 || text.contains("\n") ? text + "\n\n" : "")
                        + evidence.distinct().map(line -> line + "\n").collect(joining())
                        + "Setpoint-Run: " + run.folder().id() + "\n"));
    }
}
