package dev.setpoint.workspace;

import java.util.List;
import java.util.Map;

/**
 * The checkout as a run found it.
 *
 * @param head the commit it was on; empty in a repository with none
 * @param commit {@code head} if nothing was uncommitted, else a private commit of {@code tree} on top of it
 * @param submodules the tree of each checked-out submodule, by path, outermost first
 * @param ignored the folders and files that git ignores there
 */
public record Start(String head, String commit, String tree, Map<String, String> submodules, List<String> ignored) {

    public boolean uncommitted() {
        return !commit.equals(head);
    }
}
