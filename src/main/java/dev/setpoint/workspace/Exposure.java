package dev.setpoint.workspace;

import static java.util.Objects.requireNonNull;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a confined process sees of the machine. The system is readable. The places where people keep their own things
 * are hidden whole, and only toolchains and package caches are brought back, because no list could name every file that
 * holds a credential.
 *
 * @param links symbolic links that lead to what is shown; every other path here is free of links
 */
record Exposure(Set<Path> hidden, Set<Path> readable, Set<Path> caches, Set<Path> links) {
    private static final List<String> TOOLCHAINS = List.of(
            ".pyenv",
            ".nvm",
            ".volta",
            ".asdf",
            ".sdkman",
            ".rustup",
            ".rbenv",
            ".bun",
            ".deno",
            ".jdks",
            ".cargo/bin",
            ".virtualenvs",
            ".tool-versions",
            ".config/mise",
            ".local/bin",
            ".local/lib",
            ".local/pipx",
            ".local/share/pipx",
            ".local/share/mise",
            ".local/share/fnm",
            ".local/share/uv/python",
            ".local/share/uv/tools",
            ".local/share/virtualenvs",
            ".m2/toolchains.xml");
    private static final List<String> CACHES = List.of(
            ".m2/repository",
            ".m2/wrapper",
            ".gradle/caches",
            ".gradle/wrapper",
            ".gradle/jdks",
            ".npm/_cacache",
            ".yarn/berry",
            ".local/share/pnpm",
            ".cargo/registry",
            ".cargo/git",
            "go/pkg",
            ".nuget/packages",
            ".cache/pip",
            ".cache/uv",
            ".cache/pypoetry",
            ".cache/yarn",
            ".cache/node",
            ".cache/go-build",
            ".cache/ms-playwright");
    /** The same caches, below the variables that move them. */
    private static final List<String> MOVED_CACHES =
            List.of("CARGO_HOME/registry", "CARGO_HOME/git", "GOPATH/pkg", "GOMODCACHE/");
    /** These name mirrors and proxies, and are shown unless they also hold a credential. */
    private static final List<String> CONFIGURATION = List.of(
            ".m2/settings.xml",
            ".npmrc",
            ".yarnrc.yml",
            ".config/pip/pip.conf",
            ".pip/pip.conf",
            ".cargo/config.toml",
            ".gradle/gradle.properties",
            ".gradle/init.gradle",
            ".gradle/init.gradle.kts",
            ".config/go/env");

    private static final Pattern CREDENTIAL = Pattern.compile("(?i)pass|token|secret|auth|key|header|://[^/\\s]*@");
    private static final List<String> PATH_VARIABLES = List.of(
            "JAVA_HOME",
            "MAVEN_HOME",
            "GRADLE_HOME",
            "GOROOT",
            "RUSTUP_HOME",
            "PYENV_ROOT",
            "VIRTUAL_ENV",
            "CONDA_PREFIX",
            "PYTHONPATH",
            "NODE_PATH",
            "SSL_CERT_FILE",
            "SSL_CERT_DIR",
            "NODE_EXTRA_CA_CERTS",
            "REQUESTS_CA_BUNDLE");

    static Exposure of(Host host, Checkout checkout, Grants grants) throws IOException {
        // Java tools take the home folder from the account, not from $HOME.
        Set<Path> homes = new LinkedHashSet<>(List.of(
                Host.real(host.home()),
                Host.real(Path.of(System.getProperty("user.home")).toAbsolutePath())));
        Set<Path> hidden = new LinkedHashSet<>(homes);
        Stream.of("/home", "/root", "/Users", "/mnt", "/media", "/tmp", "/var/tmp", "/run")
                .map(Path::of)
                .forEach(hidden::add);
        hidden.addAll(List.of(host.state(), requireNonNull(host.settingsFile().getParent()), checkout.shared()));
        Stream.of(
                        "TMPDIR",
                        "XDG_CONFIG_HOME",
                        "XDG_RUNTIME_DIR",
                        "CLAUDE_CONFIG_DIR",
                        "CODEX_HOME",
                        "GEMINI_CLI_HOME",
                        "XDG_DATA_HOME",
                        "GNUPGHOME")
                .forEach(name -> hidden.add(host.path(name, host.state())));
        hidden.addAll(grants.hidden());
        if (checkout.shared().endsWith(".git")) {
            hidden.add(requireNonNull(checkout.shared().getParent()));
        }
        Exposure exposure = new Exposure(
                hidden.stream()
                        .map(Host::real)
                        .filter(path -> path.getNameCount() > 0 && Files.isDirectory(path))
                        .collect(Collectors.toCollection(LinkedHashSet::new)),
                new LinkedHashSet<>(),
                new LinkedHashSet<>(),
                new LinkedHashSet<>());
        // The user may have come to their home or their checkout through a link.
        List.of(host.home(), host.path("PWD", host.folder())).forEach(exposure::trace);
        for (Path home : homes) {
            TOOLCHAINS.forEach(name -> exposure.show(home.resolve(name)));
            CACHES.stream().map(home::resolve).filter(Files::isDirectory).forEach(exposure::lend);
            List<Path> settings = new ArrayList<>(Disk.list(home.resolve(".gradle/init.d")));
            CONFIGURATION.stream().map(home::resolve).forEach(settings::add);
            for (Path file : settings) {
                if (Files.isRegularFile(file)
                        && Files.isReadable(file)
                        && !CREDENTIAL.matcher(Disk.text(file)).find()) {
                    exposure.show(file);
                }
            }
        }
        for (String moved : MOVED_CACHES) {
            String[] parts = moved.split("/", 2);
            host.variable(parts[0])
                    .map(folder -> Path.of(folder, parts[1]))
                    .filter(cache -> cache.isAbsolute() && Files.isDirectory(cache))
                    .ifPresent(exposure::lend);
        }
        host.searchPath().forEach(exposure::showPrograms);
        PATH_VARIABLES.stream()
                .flatMap(name -> host.variable(name).stream())
                .flatMap(value -> Stream.of(value.split(":")))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .forEach(exposure::show);
        exposure.show(Path.of("/etc/resolv.conf"));
        exposure.show(Path.of("/run/current-system"));
        grants.readable().forEach(exposure::show);
        return exposure;
    }

    /** This exposure, and what is needed to run or read {@code files}. */
    Exposure plus(List<Path> files) {
        Exposure more = new Exposure(hidden, new LinkedHashSet<>(readable), caches, new LinkedHashSet<>(links));
        for (Path file : files) {
            more.show(file);
            Path real = Host.real(file);
            if (Files.isRegularFile(real) && Files.isExecutable(real)) {
                more.showPrograms(requireNonNull(real.getParent()));
            }
        }
        return more;
    }

    boolean hides(Path path) {
        return hidden.stream().anyMatch(path::startsWith);
    }

    /** Shows a folder of programs, with the installation that it belongs to. */
    private void showPrograms(Path folder) {
        show(folder);
        for (Path above = folder; above != null; above = above.getParent()) {
            if (above.endsWith("node_modules")) {
                show(above);
            }
        }
        // A program looks for its libraries beside the path that it was started by, which may lead through a link.
        for (Path prefix : List.of(
                folder.resolve("..").normalize(),
                Host.real(folder).resolve("..").normalize())) {
            if (folder.endsWith("bin")
                    && !prefix.endsWith(".local")
                    && Stream.of("lib", "pkg/tool", "conda-meta")
                            .map(prefix::resolve)
                            .anyMatch(Files::isDirectory)) {
                show(prefix);
            }
        }
    }

    private void lend(Path cache) {
        trace(cache);
        caches.add(Host.real(cache));
    }

    private void show(Path path) {
        Path real = Host.real(path);
        if (Files.exists(real)) {
            trace(path);
            if (hides(real) && !hidden.contains(real)) {
                readable.add(real);
            }
        }
    }

    /** Links are shown as links. Mounted in their targets' place, one into the checkout would lead to the user's own files. */
    private void trace(Path path) {
        for (Path step = path; step.getParent() != null; step = step.getParent()) {
            if (Files.isSymbolicLink(step)) {
                Path link = Host.real(step.getParent()).resolve(step.getFileName());
                if (Files.exists(link) && links.add(link)) {
                    try {
                        trace(link.resolveSibling(Files.readSymbolicLink(link)));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            }
        }
    }
}
