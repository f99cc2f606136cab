package dev.setpoint.sensor.stability;

import dev.setpoint.sensor.runner.Configuration;
import java.util.List;

/** What each known tool reads, and how it can be told to look away. {@link Detection} finds and starts them. */
enum Tool {
    BUILD_SCRIPT(Aspect.BUILD, "", "[cm]?[jt]sx?|vue|svelte|astro|json|html|s?css|less", ""),
    GO_BUILD(Aspect.BUILD, "go", "go|mod", ""),
    CARGO_BUILD(Aspect.BUILD, "cargo", "rs|toml", ""),
    MAVEN_BUILD(Aspect.BUILD, "mvnw?", "java|kt|scala|xml", ""),
    GRADLE_BUILD(Aspect.BUILD, "gradlew?", "java|kts?|scala|groovy|gradle", ""),
    TSC(
            Aspect.TYPES,
            "(vue-)?tsc",
            "[cm]?[jt]sx?|vue",
            "@ts-",
            Configuration.part(
                    "tsconfig*.json",
                    "\"(strict\\w*|alwaysStrict|no(?!Emit)[A-Z]\\w+|allow(Js|Un\\w+)|suppress\\w+|skipLibCheck|checkJs"
                            + "|exactOptional\\w+|useUnknown\\w+|extends|include|exclude|files|references)\""
                            + "\\s*:\\s*(\\[[^]]*]|[^,}\\n]*)")),
    MYPY(
            Aspect.TYPES,
            "mypy",
            "pyi?",
            "(type|mypy): *\\w|no_type_check",
            Configuration.file("{mypy.ini,.mypy.ini}"),
            Configuration.sections("pyproject.toml", "\\[?tool\\.mypy[^]]*"),
            Configuration.sections("setup.cfg", "mypy[^]]*")),
    ESLINT(
            Aspect.LINT,
            "eslint",
            "[cm]?[jt]sx?|vue|svelte|astro",
            "eslint[- ]",
            Configuration.file("{eslint.config.,.eslintrc,.eslintignore,eslint-suppressions.json}*"),
            Configuration.fields("package.json", List.of("/eslintConfig", "/eslintIgnore"))),
    RUFF(
            Aspect.LINT,
            "ruff",
            "pyi?|ipynb",
            "(?i:noqa)|ruff:",
            Configuration.file("{ruff.toml,.ruff.toml}"),
            Configuration.sections("pyproject.toml", "tool\\.ruff[^]]*")),
    CLIPPY(
            Aspect.LINT,
            "(cargo-)?clippy",
            "rs",
            "\\b(allow|expect|cfg_attr)\\b",
            Configuration.file("{clippy.toml,.clippy.toml}"),
            Configuration.part("**/.cargo/config*", "(?s)rustflags\\s*=\\s*(\\[.*?]|\".*?\")"),
            Configuration.sections("Cargo.toml", "(workspace\\.)?lints[^]]*")),
    GO_VET(Aspect.LINT, "vet", "go", ""),
    CHECKSTYLE(
            Aspect.LINT,
            "checkstyle.*",
            "java",
            "CHECKSTYLE|SuppressWarnings(?!\\(\"(unchecked|rawtypes|deprecation|removal|serial|unused)\"\\))",
            Configuration.file("*{checkstyle,suppressions,_checks}*.xml"),
            Configuration.file("**/config/checkstyle"),
            Configuration.part("pom.xml", Tool.CHECKSTYLE_PLUGIN),
            Configuration.part("pom.xml", "(?s)<(checkstyle\\.(?!version)[\\w.]+)>.*?</\\1>"),
            Configuration.part("build.gradle*", "(?ms)^checkstyle\\w*\\s*\\{.*?^}"));

    static final String CHECKSTYLE_PLUGIN =
            "(?s)<plugin>\\s*(?:<groupId>[^<]*</groupId>\\s*)?<artifactId>maven-checkstyle-plugin<.*?</plugin>";

    final Aspect aspect;
    /** Matches the word of a command that names it. */
    final String word;
    /** Matches a comment or annotation that silences it; empty if there is none. */
    final String directive;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of pure functions.
    final List<Configuration> configuration;

    private final String extensions;

    Tool(Aspect aspect, String word, String extensions, String directive, Configuration... configuration) {
        this.aspect = aspect;
        this.word = word;
        this.extensions = extensions;
        this.directive = directive;
        this.configuration = List.of(configuration);
    }

    boolean reads(String path) {
        return path.substring(path.lastIndexOf('.') + 1).matches(extensions);
    }
}
