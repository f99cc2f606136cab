package dev.setpoint.workspace;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;

/**
 * The checkout as a run found it.
 *
 * @param head the commit it was on; empty in a repository with none
 * @param branch the branch it was on; empty if none is known
 * @param commit {@code head} if nothing was uncommitted, else a private commit of {@code tree} on top of it
 * @param submodules the tree of each checked-out submodule, by path, outermost first
 * @param ignored the folders and files that git ignores there
 */
public record Start(
        String head, String branch, String commit, String tree, Map<String, String> submodules, List<String> ignored) {

    public Start {
        // Older journals have none.
        branch = requireNonNullElse(branch, "");
    }

    public boolean uncommitted() {
        return !commit.equals(head);
    }
}
