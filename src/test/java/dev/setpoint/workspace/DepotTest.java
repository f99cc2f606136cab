package dev.setpoint.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DepotTest {
    static final Host HOST = new Host(Map.of("STORE_TOKEN", "a-dummy-token-123"), Path.of("/work/shop"));

    @ParameterizedTest
    @CsvSource({
        "../store.git, /work/store.git",
        "git@example.invalid:acme/store.git, git@example.invalid:acme/store.git",
        "ssh://git@example.invalid:2222/store, ssh://git@example.invalid:2222/store"
    })
    void anAddressIsRecordedSoThatItHoldsFromAnyFolder(String typed, String recorded) {
        assertThat(Depot.address(typed, HOST)).isEqualTo(recorded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://me:word@example.invalid/store", "https://a-dummy-token-123@example.invalid/store"})
    void anAddressWithAKeyIsRefused(String typed) {
        assertThatThrownBy(() -> Depot.address(typed, HOST)).hasMessageContaining("credential helper");
    }

    @Test
    void anAddressOfTwoLinesIsRefused() {
        assertThatThrownBy(() -> Depot.address("store\nmore", HOST)).hasMessageContaining("on one line");
    }

    @Test
    void aStartTravelsWithOrWithoutATagAndOnlyItsOwnRunsRefsAreCleared(@TempDir Path temporary) throws IOException {
        Path folder = temporary.toRealPath();
        Host host = new Host(
                Map.of("PATH", System.getenv("PATH"), "HOME", folder.toString()),
                Files.createDirectory(folder.resolve("shop")));
        Git git = Git.in(host.folder(), host).configured(List.of("user.name=t", "user.email=t@example.invalid"));
        Git remote = Git.in(Files.createDirectory(folder.resolve("store")), host);
        git.run("init", "--quiet");
        git.run("commit", "--allow-empty", "--message=Start");
        remote.run("init", "--quiet", "--bare");
        Store store = new Store(host, Checkout.find(host));
        Start start = Snapshot.ofCheckout(store);
        Depot untagged = new Depot(store, folder + "/store", "run-1");
        Depot tagged = new Depot(store, folder + "/store", "run-10");

        untagged.sendStart(start, 0);
        git.run("tag", "v1");
        tagged.sendStart(start, 0);
        remote.run("branch", "setpoint/run-1/start", start.commit());

        assertThat(untagged.clear()).isOne();
        assertThat(remote.run("for-each-ref", "--format=%(refname)").lines())
                .containsExactly(
                        "refs/heads/setpoint/run-1/start",
                        "refs/setpoint/run-10/start",
                        "refs/setpoint/run-10/tags/v1");
        Disk.delete(folder.resolve("store"));
        assertThat(tagged.clear()).isZero();
    }

    @Test
    void whatAnotherMachineNamesCannotBeAnOptionOrAnotherRef() {
        assertThatThrownBy(() -> new Depot.Parcel("tree/1", "--all")).hasMessageContaining("not a git hash");
        assertThatThrownBy(() -> new Depot.Parcel("a:refs/heads/main", "0".repeat(40)))
                .hasMessageContaining("not a parcel's name");
    }
}
