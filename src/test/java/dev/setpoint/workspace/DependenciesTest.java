package dev.setpoint.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DependenciesTest {
    @Test
    void aGeneratedVersionFileIsPartOfTheInstall() {
        assertThat(Dependencies.holdsThem(Path.of("src/shop/_version.py"))).isTrue();
        assertThat(Dependencies.holdsThem(Path.of("src/shop/conversion.py"))).isFalse();
    }

    @Test
    void theDocumentationsPackagesAreNotInstalled() {
        assertThat(Dependencies.isManifest("docs/requirements.txt")).isFalse();
        assertThat(Dependencies.isManifest("requirements-docs.txt")).isFalse();
        assertThat(Dependencies.isManifest("tests/requirements.txt")).isTrue();
        assertThat(Dependencies.isManifest("requirements-docker.txt")).isTrue();
    }
}
