package dev.setpoint.sensor.stability;

import dev.setpoint.plan.Check;
import dev.setpoint.sensor.runner.Configuration;
import dev.setpoint.sensor.runner.Script;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * One command that builds, type-checks or lints the project.
 *
 * @param missing the program that it needs and that is not installed; empty if it can run
 * @param reads which files it has something to say about
 * @param configuration what decides how strict it is
 * @param directive matches the comments and annotations that silence it; empty if there are none
 */
public record Analyser(
        Aspect aspect,
        Check check,
        Script script,
        String missing,
        Predicate<String> reads,
        List<Configuration> configuration,
        String directive) {

    public boolean installed() {
        return missing.isEmpty();
    }

    public boolean silencedBy(String file, String source) {
        return !directive.isEmpty()
                && reads.test(file)
                && Pattern.compile(directive).matcher(source).find();
    }

    /** Whether running {@code tests} does this build on the way. */
    public boolean impliedBy(Script tests) {
        return aspect == Aspect.BUILD
                && !script.calls().isEmpty()
                && script.calls().stream()
                        .allMatch(build -> tests.calls().stream()
                                .anyMatch(test -> test.equals(build) || compilesAll(test, build)));
    }

    private static boolean compilesAll(Script.Call test, Script.Call build) {
        String narrowing = "-p|--package|--lib|--bin|-pl|--projects|-f|--file|-rf|:.*";
        return test.folder().equals(build.folder())
                && build.names("build|compile|classes")
                && test.names("test|verify|package|install")
                && !test.names(narrowing)
                && List.of(Tool.GO_BUILD, Tool.CARGO_BUILD, Tool.MAVEN_BUILD, Tool.GRADLE_BUILD).stream()
                        .anyMatch(tool -> build.names(tool.word)
                                && test.names(tool.word)
                                && (tool != Tool.GO_BUILD || test.words().contains("./...")));
    }
}
