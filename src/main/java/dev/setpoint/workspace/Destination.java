package dev.setpoint.workspace;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Where a pull request goes.
 *
 * @param head the remote that is pushed to
 * @param base the one that is asked to merge, into {@code branch}, which is at {@code tip}
 */
public record Destination(Remote head, Remote base, String branch, String tip) {
    /** {@code remote} and {@code into} are the user's choices, or empty; {@code into} may start with a remote's name. */
    public static Destination find(Store store, Start start, String remote, String into) throws IOException {
        Git git = store.git();
        List<String> remotes = git.run("remote").lines().toList();
        String tracked = setting(git, "branch." + start.branch() + ".remote");
        Remote head = Remote.of(store, remoteToPush(git, start, remotes, remote, tracked), true);
        Optional<String> named =
                remotes.stream().filter(name -> into.startsWith(name + "/")).findFirst();
        Remote base = named.isPresent() ? Remote.of(store, named.get(), false) : baseOf(head, remotes, tracked);
        Remote.Branches branches = base.branches();
        List<String> wanted = !into.isEmpty()
                ? List.of(into.substring(named.map(name -> name.length() + 1).orElse(0)), into)
                : List.of(
                        start.branch(),
                        setting(git, "branch." + start.branch() + ".merge").replaceFirst("^refs/heads/", ""),
                        branches.main());
        String branch = wanted.stream()
                .filter(branches.tips()::containsKey)
                .findFirst()
                .orElseThrow(() -> Reason.REMOTE.halt("The remote " + base.name() + " has no branch "
                        + (into.isEmpty() ? "" : "\"" + into + "\" ") + "to merge into. "
                        + (branches.tips().isEmpty()
                                ? "Push yours first."
                                : "Name one with `setpoint pr --base BRANCH`, or --pr-base for a run. It has: "
                                        + Words.some(
                                                new TreeSet<>(branches.tips().keySet())) + ".")));
        String tip = requireNonNull(branches.tips().get(branch));
        base.fetch(branch, tip);
        return new Destination(head, base, branch, tip);
    }

    private static String remoteToPush(Git git, Start start, List<String> remotes, String chosen, String tracked)
            throws IOException {
        if (remotes.isEmpty()) {
            throw Reason.REMOTE.halt(
                    "This repository has no remote to push to. Add one with `git remote add origin URL`.");
        }
        Stream<String> wanted = !chosen.isEmpty()
                ? Stream.of(chosen)
                : Stream.of(
                        setting(git, "branch." + start.branch() + ".pushRemote"),
                        setting(git, "remote.pushDefault"),
                        tracked.equals("upstream") ? "origin" : tracked,
                        "origin",
                        remotes.size() == 1 ? remotes.getFirst() : "");
        return wanted.filter(remotes::contains)
                .findFirst()
                .orElseThrow(() -> Reason.REMOTE.halt((chosen.isEmpty()
                                ? "It is not clear which remote to push to"
                                : "There is no remote called \"" + chosen + "\"")
                        + ". Name one with `setpoint pr --remote NAME`, or --pr-remote for a run: "
                        + String.join(", ", remotes) + "."));
    }

    /** The choice made with {@code gh repo set-default}, then convention. A fork is on its parent's host. */
    private static Remote baseOf(Remote head, List<String> remotes, String tracked) throws IOException {
        String chosen = head.store()
                .git()
                .ask("config", "--get-regexp", "^remote\\..*\\.gh-resolved$", "^base$")
                .orElse("")
                .replaceFirst("(?s)^remote\\.(.*?)\\.gh-resolved.*", "$1");
        Optional<String> host = head.address().map(Remote.Address::host);
        for (String name : List.of(chosen, "upstream", tracked, "origin")) {
            if (host.isPresent() && remotes.contains(name)) {
                Remote base = Remote.of(head.store(), name, false);
                if (base.address().map(Remote.Address::host).equals(host)) {
                    return base;
                }
            }
        }
        return head;
    }

    private static String setting(Git git, String key) throws IOException {
        return git.ask("config", key).orElse("");
    }

    /** The owner of the repository that is pushed to, if that is not the base's. */
    Optional<String> fork() {
        return head.address()
                .filter(at -> !base.address().equals(Optional.of(at)))
                .map(Remote.Address::owner);
    }

    public String name() {
        return base.name() + "/" + branch;
    }

    /** The last commit that {@code commit} shares with the base branch. */
    public String forkPoint(String commit) throws IOException {
        return base.store()
                .git()
                .ask("merge-base", tip, commit)
                .orElseThrow(() -> Reason.REMOTE.halt("Your commits share no history with " + name()
                        + ". Name another base branch, or in a shallow clone run `git fetch --unshallow`."));
    }

    /** The commits up to {@code commit} that the base branch lacks, each as its short hash and subject. */
    public List<String> lacking(String commit) throws IOException {
        return base.store()
                .git()
                .run("log", "--no-show-signature", "--format=%h %s", commit, "^" + tip, "^" + forkPoint(commit), "--")
                .lines()
                .toList();
    }
}
