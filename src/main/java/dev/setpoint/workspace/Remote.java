package dev.setpoint.workspace;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the user's remotes. It is reached by its URL and through the private store, so that nothing in their repository
 * changes, not even a remote-tracking branch.
 */
public record Remote(Store store, String name, String url, Optional<Address> address) {
    private static final Pattern HOSTED = Pattern.compile(
            "(?:(https?|git)://|(?:git\\+)?ssh://)?(?:[^@/]+@)?(\\w[\\w.-]*)(?::\\d+/|:/?|/)([\\w.-]+)/([\\w.-]+?)(?:\\.git)?/?");

    /** Where a repository is hosted, as gh names it. */
    public record Address(String host, String owner, String repository) {
        @Override
        public String toString() {
            return host + "/" + owner + "/" + repository;
        }
    }

    /** {@code tips} are commits by branch; {@code main} is the default branch, or empty. */
    public record Branches(Map<String, String> tips, String main) {}

    static Remote of(Store store, String name, boolean toPush) throws IOException {
        Git git = store.git();
        String url = git.ask("config", "remote." + name + ".pushurl")
                .filter(found -> toPush)
                .orElse(git.ask("config", "remote." + name + ".url").orElse(name));
        // The user's configuration can expand a short name, or send a hosted URL to a mirror on their disk.
        Optional<Address> expanded = address(git.run("ls-remote", "--get-url", "--", url), store.host());
        return new Remote(store, name, url, expanded.isPresent() ? expanded : address(url, store.host()));
    }

    static Optional<Address> address(String url, Host host) throws IOException {
        Matcher parts = HOSTED.matcher(url);
        if (!url.contains(":") || !parts.matches()) {
            return Optional.empty();
        }
        String name = parts.group(2).toLowerCase(Locale.ROOT);
        String real = parts.group(1) != null || name.equals("github.com") ? name : behindAlias(name, host);
        return Optional.of(
                new Address(real.replaceFirst("^(ssh|www)\\.(?=github\\.com$)", ""), parts.group(3), parts.group(4)));
    }

    /** People with two accounts give GitHub another name in their SSH configuration. */
    private static String behindAlias(String name, Host host) throws IOException {
        List<String> found = new ArrayList<>(List.of(name));
        Optional<Path> ssh = host.which("ssh");
        if (ssh.isPresent()) {
            List<String> command = List.of(ssh.get().toString(), "-G", name);
            Output output = new Output(List.of("hostname "), line -> found.add(line.split(" ", 2)[1].strip()));
            Job job = new Job(
                    command, "", host.detached(), "", output, null, List.of(), Duration.ofSeconds(10), () -> false);
            Child.run(host, command, host.folder(), Path.of("/dev/null"), job);
        }
        return found.getLast();
    }

    public Branches branches() throws IOException {
        Map<String, String> tips = new HashMap<>();
        String main = "";
        for (String line : reach("be read", "ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*")
                .lines()
                .toList()) {
            String[] row = line.replace("refs/heads/", "").split("\t", 2);
            if (!row[0].startsWith("ref: ")) {
                tips.put(row[1], row[0]);
            } else if (row[1].equals("HEAD")) {
                main = row[0].substring("ref: ".length());
            }
        }
        tips.remove("HEAD");
        return new Branches(tips, main);
    }

    /** Brings the history of {@code tip}, which is where {@code branch} is, into the store. */
    public void fetch(String branch, String tip) throws IOException {
        if (store.git()
                .with("GIT_NO_LAZY_FETCH", "1")
                .ask("rev-parse", "--verify", "--quiet", tip + "^{commit}")
                .isEmpty()) {
            reach(
                    "be read",
                    "fetch",
                    "--quiet",
                    "--no-tags",
                    "--no-write-fetch-head",
                    "--no-recurse-submodules",
                    "--no-auto-maintenance",
                    "--",
                    url,
                    "refs/heads/" + branch);
        }
    }

    /** Finds out, without writing, whether the user may push here. */
    public void requireWritable(String commit) throws IOException {
        send(commit, "setpoint-" + UUID.randomUUID(), "--dry-run");
    }

    /** Never forced: the remote refuses whatever would lose a commit. */
    public void push(String commit, String branch) throws IOException {
        // LFS uploads its files from a hook, and no hook is run.
        if (store.host().which("git-lfs").isPresent()
                && store.git()
                        .with("GIT_LITERAL_PATHSPECS", "0")
                        .ask("grep", "--quiet", "filter=lfs", commit, "--", "*.gitattributes")
                        .isPresent()) {
            reach("take the LFS files", "lfs", "push", name, commit);
        }
        send(commit, branch, "--quiet");
    }

    private void send(String commit, String branch, String option) throws IOException {
        reach(
                "be pushed to",
                "push",
                option,
                "--no-follow-tags",
                "--recurse-submodules=no",
                "--",
                url,
                commit + ":refs/heads/" + branch);
    }

    private String reach(String what, String... arguments) throws IOException {
        try {
            return store.git().run(arguments);
        } catch (Git.Failure e) {
            throw Reason.REMOTE.halt(
                    "The remote " + name + " can't " + what + ". " + complaint(e, store.host())
                            + "\nMend that, or name another remote, such as your fork: `setpoint pr --remote NAME`, or --pr-remote for a run.");
        }
    }

    /** What git said, without keys. */
    static String complaint(Git.Failure failure, Host host) {
        return Words.tail(
                new Secrets(host.environment())
                        .redact(String.valueOf(failure.getMessage()))
                        .replaceAll("(?m)^hint:.*\n?|(?<=://)[^/@\\s]+@", "")
                        .strip(),
                800);
    }
}
