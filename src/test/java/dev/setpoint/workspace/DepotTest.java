package dev.setpoint.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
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
    void whatAnotherMachineNamesCannotBeAnOptionOrAnotherRef() {
        assertThatThrownBy(() -> new Depot.Parcel("tree/1", "--all")).hasMessageContaining("not a git hash");
        assertThatThrownBy(() -> new Depot.Parcel("a:refs/heads/main", "0".repeat(40)))
                .hasMessageContaining("not a parcel's name");
    }
}
