package dev.setpoint.workspace;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A commit on which a run's work is rebuilt, without the user's uncommitted work.
 *
 * @param tree the commit's own
 * @param standsFor the run's tree that it takes the place of: only what changed since that one is carried over
 */
public record Footing(Store store, Start start, String commit, String tree, String standsFor) {
    public static Footing of(Store store, Start start, String commit, String standsFor) throws IOException {
        return new Footing(store, start, commit, store.git().run("rev-parse", commit + "^{tree}"), standsFor);
    }

    /** The commit that the user was on; then, if they have since committed files that were uncommitted, their branch as it is. */
    public static List<Footing> ofUser(Store store, Start start) throws IOException {
        List<Footing> footings = new ArrayList<>();
        if (!start.head().isEmpty()) {
            footings.add(of(store, start, start.head(), start.tree()));
        }
        String branch = start.branch().isEmpty() ? "HEAD" : "refs/heads/" + start.branch();
        Optional<String> tip = store.git().ask("rev-parse", "--verify", "--quiet", branch + "^{commit}");
        // The run's own branch has their uncommitted work as a commit, which they never made.
        if (tip.isPresent() && start.uncommitted() && !leadsTo(store, start.commit(), tip.get())) {
            Footing later = of(store, start, tip.get(), start.tree());
            if (footings.isEmpty()
                    || !Collections.disjoint(
                            paths(store.changes(footings.getFirst().tree, later.tree)),
                            footings.getFirst().leftOut())) {
                footings.add(later);
            }
        }
        return footings;
    }

    public static boolean leadsTo(Store store, String ancestor, String commit) throws IOException {
        return store.git().ask("merge-base", "--is-ancestor", ancestor, commit).isPresent();
    }

    /** The files in which this commit differs from what the run built on. */
    public List<String> leftOut() throws IOException {
        return paths(store.changes(tree, standsFor));
    }

    private static List<String> paths(List<Change> changes) {
        return changes.stream().map(Change::path).toList();
    }

    /** One of the run's trees, as it would be had the run built on this commit. */
    public String carry(String work) throws IOException {
        return Merge.of(store, standsFor, tree, work).tree();
    }

    /** The files that keep {@code work} from being carried over: it clashes in them, or has taken uncommitted lines from them. */
    public List<String> entangled(String work) throws IOException {
        Merge merge = Merge.of(store, standsFor, tree, work);
        return merge.conflicts().isEmpty() && start.uncommitted() && !tree.equals(standsFor)
                ? new Borrowings(this, work).in(merge.tree())
                : merge.conflicts();
    }

    /** Commits each step on top of this, and returns the last. One that is entangled becomes part of the next. */
    public String build(List<Delivery.Commit> steps, long atMillis) throws IOException {
        String tip = commit;
        String before = tree;
        for (Delivery.Commit step : steps) {
            String next = carry(step.tree());
            if (!next.equals(before) && entangled(step.tree()).isEmpty()) {
                tip = store.commit(next, tip, step.message(), atMillis);
                before = next;
            }
        }
        return tip;
    }

    /** The run's start, with each submodule as this commit records it and not as the user had edited it. */
    public Start surroundings() throws IOException {
        Map<String, String> submodules = new TreeMap<>();
        Map<String, Change.Entry> files = new HashMap<>(store.files(tree));
        for (String path : new TreeSet<>(start.submodules().keySet())) {
            Change.Entry link = files.get(path);
            if (link != null && link.mode().equals("160000")) {
                Git git = store.of(Checkout.ask(Git.in(store.checkout().root().resolve(path), store.host())));
                String committed = git.run("rev-parse", link.hash() + "^{tree}");
                submodules.put(path, committed);
                Store.files(git, committed).forEach((inner, entry) -> files.put(path + "/" + inner, entry));
            }
        }
        return new Start(start.head(), start.branch(), start.commit(), start.tree(), submodules, start.ignored());
    }
}
