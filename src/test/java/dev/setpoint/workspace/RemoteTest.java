package dev.setpoint.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteTest {
    @ParameterizedTest
    @CsvSource({
        "https://github.com/acme/shop.git, github.com/acme/shop",
        "https://me:token@GitHub.com/acme/shop.js/, github.com/acme/shop.js",
        "git@github.com:acme/shop.git, github.com/acme/shop",
        "git@github.com:42/shop, github.com/42/shop",
        "ssh://git@ssh.github.com:443/acme/shop.git, github.com/acme/shop",
        "https://git.example.com/acme/shop, git.example.com/acme/shop",
        "/srv/git/shop.git, ''",
        "mirrors/acme/shop, ''",
        "file:///acme/shop, ''"
    })
    void aUrlNamesItsRepositoryAsGhDoes(String url, String address, @TempDir Path empty) throws IOException {
        Host host = new Host(Map.of("PATH", empty.toString()), empty);
        assertThat(Remote.address(url, host).map(Object::toString).orElse("")).isEqualTo(address);
    }
}
