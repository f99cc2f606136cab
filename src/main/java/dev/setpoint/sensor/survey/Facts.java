package dev.setpoint.sensor.survey;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What manifests have said so far, each fact once and in the order found. */
final class Facts {
    /** The more telling ones come first. */
    enum Kind {
        MONOREPO("monorepo"),
        WEB_APP("web app"),
        WEB_SERVICE("web service"),
        CLI("CLI"),
        LIBRARY("library");

        final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    private static final Set<String> FOR_PAGES = Set.of(
            "next",
            "nuxt",
            "react",
            "vue",
            "svelte",
            "@sveltejs/kit",
            "@angular/core",
            "astro",
            "solid-js",
            "django",
            "streamlit");
    private static final Set<String> FOR_SERVICES = Set.of(
            "express",
            "fastify",
            "koa",
            "hono",
            "@nestjs/core",
            "flask",
            "fastapi",
            "starlette",
            "aiohttp",
            "gin",
            "echo",
            "fiber",
            "chi",
            "axum",
            "actix-web",
            "rocket",
            "spring-boot-starter-web",
            "spring-boot-starter-webflux",
            "quarkus-rest",
            "javalin",
            "ktor-server-core");
    private static final Set<String> FOR_COMMANDS =
            Set.of("commander", "yargs", "click", "typer", "cobra", "clap", "picocli");
    private static final Set<String> FOR_BUILDING = Set.of(
            "typescript",
            "vite",
            "vitest",
            "jest",
            "mocha",
            "@playwright/test",
            "pytest",
            "testify",
            "junit",
            "junit-jupiter",
            "testng");

    final Set<Kind> kinds = new TreeSet<>();
    final Set<String> about = new LinkedHashSet<>();
    final Set<String> entries = new LinkedHashSet<>();
    /** Where a library's first file would be, by its name. */
    final Set<String> modules = new LinkedHashSet<>();

    final Set<String> runtimes = new LinkedHashSet<>();
    final Set<String> conventions = new LinkedHashSet<>();
    final Set<String> constraints = new LinkedHashSet<>();
    private final Set<String> frameworks = new LinkedHashSet<>();
    private final Set<String> libraries = new LinkedHashSet<>();

    /** A dependency of the product. A framework tells what kind of product it is. */
    void uses(String name, String version) {
        Optional<Kind> kind = FOR_PAGES.contains(name)
                ? Optional.of(Kind.WEB_APP)
                : FOR_SERVICES.contains(name) ? Optional.of(Kind.WEB_SERVICE) : Optional.empty();
        kind.ifPresent(kinds::add);
        (kind.isPresent() || FOR_COMMANDS.contains(name) || FOR_BUILDING.contains(name) ? frameworks : libraries)
                .add((name + " " + version).strip());
    }

    /** A dependency for development, of which only compilers and test runners are worth a mention. */
    void buildsWith(String name, String version) {
        if (FOR_BUILDING.contains(name)) {
            uses(name, version);
        }
    }

    /** The frameworks, then a few other libraries. */
    Stream<String> dependencies() {
        return Stream.concat(frameworks.stream(), libraries.stream().limit(4));
    }
}
