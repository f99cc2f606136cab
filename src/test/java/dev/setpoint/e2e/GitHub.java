package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A bare repository as {@code origin}, behind a hosted URL that git rewrites, and a stand-in {@code gh} on the PATH. */
final class GitHub {
    static final String SHOP = "https://github.test/acme/shop";

    private final World world;
    private final Path folder;

    GitHub(World world) throws IOException {
        Tools.need("node");
        this.world = world;
        this.folder = world.root.resolve("github");
        Disk.write(folder.resolve("gh.cjs"), Disk.text(Tools.PROJECT.resolve("src/test/resources/gh.cjs")));
        Disk.write(folder.resolve("github.json"), "{\"pulls\":[],\"issues\":{}}");
        program("gh", "exec node \"$(dirname \"$0\")/gh.cjs\" \"$@\"");
        world.prependPath(folder);
        // Whatever URL a test names, git can reach only this machine's files.
        world.environment.put("GIT_ALLOW_PROTOCOL", "file");
        remote("origin", SHOP + ".git");
    }

    void program(String name, String script) throws IOException {
        Disk.write(folder.resolve(name), "#!/bin/sh\n" + script + "\n");
        assertThat(folder.resolve(name).toFile().setExecutable(true)).isTrue();
    }

    void uninstall() throws IOException {
        Files.delete(folder.resolve("gh"));
    }

    /** Adds a remote that has the user's branches as they are. */
    void remote(String name, String url) throws IOException {
        world.sh("git init -q --bare %1$s; git config --global url.%1$s.insteadOf %2$s; git remote add %3$s %2$s"
                .formatted(bare(name), url, name));
        world.sh("[ -z \"$(git branch)\" ] || git push -q --all " + name);
    }

    Path bare(String remote) {
        return folder.resolve(remote + ".git");
    }

    /** Runs git in {@code origin}. */
    String git(String arguments) throws IOException {
        return world.sh("git -C " + bare("origin") + " " + arguments);
    }

    /** Every object that {@code origin} holds, reachable or not. */
    String objects() throws IOException {
        return git("cat-file --batch-all-objects --batch");
    }

    /** Someone else runs {@code script} on a clone of a branch, and pushes the result. Returns their commit. */
    String colleague(String branch, String script) throws IOException {
        return world.sh(
                "cd \"$(mktemp -d %s/clone-XXXX)\"; git clone -q -b %s %s .; %s; git add -A; git commit -q --allow-empty -m theirs; git push -q -f; git rev-parse HEAD"
                        .formatted(world.root, branch, bare("origin"), script));
    }

    void change(Consumer<ObjectNode> change) throws IOException {
        ObjectNode state = state();
        change.accept(state);
        Disk.write(folder.resolve("github.json"), state.toString());
    }

    void issue(String url, String title, String body) throws IOException {
        change(state -> state.withObjectProperty("issues")
                .putObject(url)
                .put("title", title)
                .put("body", body));
    }

    /** A field of the one pull request. */
    String pull(String field) throws IOException {
        assertThat(state().path("pulls")).hasSize(1);
        return state().at("/pulls/0/" + field).asText();
    }

    void gotNothing() throws IOException {
        assertThat(state().path("pulls")).isEmpty();
        assertThat(git("for-each-ref refs/heads/setpoint")).isEmpty();
    }

    private ObjectNode state() throws IOException {
        return (ObjectNode) Json.lenient(Disk.text(folder.resolve("github.json")));
    }
}
