package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Sha;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The user's working copy.
 *
 * @param shared the git folder that linked worktrees share; otherwise the same as {@code gitFolder}
 * @param subfolder where the user stands, relative to the root; empty at the root
 */
public record Checkout(Path root, Path gitFolder, Path shared, String subfolder) {

    public static Checkout find(Host host) throws IOException {
        Git plain = Git.in(host.folder(), host);
        Git told = plain;
        for (String variable : List.of("GIT_DIR", "GIT_WORK_TREE")) {
            told = host.variable(variable).isPresent() ? told.with(variable, host.path(variable, host.folder())) : told;
        }
        // A hook gets GIT_DIR alone, and git would then take whatever folder we are in for the root.
        try {
            return ask(host.variable("GIT_WORK_TREE").isPresent() ? told : plain);
        } catch (Git.Failure e) {
            if (String.valueOf(e.getMessage()).contains("safe.directory")) {
                throw Reason.REPOSITORY.halt(String.valueOf(e.getMessage()));
            }
            if (Files.exists(host.folder().resolve(".git"))) {
                throw Reason.REPOSITORY.halt(String.valueOf(e.getMessage()));
            }
            throw Reason.REPOSITORY.halt(host.folder()
                    + " is not in a git repository with a working tree. Go to your project, or run `git init` here.");
        }
    }

    /** Like {@link #find}, but an empty folder becomes a repository. */
    public static Checkout findOrMake(Host host) throws IOException {
        try {
            return find(host);
        } catch (Halt none) {
            if (!Disk.list(host.folder()).stream().allMatch(file -> file.endsWith(".DS_Store"))) {
                throw none;
            }
            Git.in(host.folder(), host).run("init", "--quiet");
            return find(host);
        }
    }

    /** A folder that is in no repository. It gets one in Setpoint's state, and is itself left as it is. */
    public static Checkout ofPlainFolder(Host host, Path folder) throws IOException {
        Path own = Files.createDirectories(host.state().resolve("folders").resolve(nameOf(folder)));
        if (!Files.exists(own.resolve(".git/HEAD"))) {
            Git.in(own, host).run("init", "--quiet", "--template=");
        }
        return new Checkout(folder, own.resolve(".git"), own.resolve(".git"), "");
    }

    /** Whether the user stands in a folder that git ignores. */
    public boolean ignoresSubfolder(Host host) throws IOException {
        return !subfolder.isEmpty() && Git.in(root, host).ignores(subfolder);
    }

    static Checkout ask(Git git) throws IOException {
        String[] answer = git.run(
                        "rev-parse",
                        "--path-format=absolute",
                        "--show-toplevel",
                        "--git-dir",
                        "--git-common-dir",
                        "--show-prefix")
                .split("\n", -1);
        if (answer.length != 4) {
            throw Reason.REPOSITORY.halt(
                    "git could not say where this repository is. Setpoint needs git 2.32 or later.");
        }
        return new Checkout(
                Path.of(answer[0]), Path.of(answer[1]), Path.of(answer[2]), answer[3].replaceFirst("/$", ""));
    }

    /** The folder that holds this checkout's trees, workspaces, readings and list of runs. */
    public Path stateIn(Host host) {
        return host.state().resolve("repositories").resolve(nameOf(root));
    }

    private static String nameOf(Path folder) {
        return Sha.of(folder.toString().getBytes(UTF_8)).substring(0, 16);
    }

    Path objects() {
        return shared.resolve("objects");
    }
}
