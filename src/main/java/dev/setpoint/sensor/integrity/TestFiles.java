package dev.setpoint.sensor.integrity;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which paths hold tests and their support, by the conventions of the common runners. */
public final class TestFiles {
    private static final Pattern NAME = Pattern.compile(
            ".*[._-](test|spec|test-d)\\.[cm]?[jt]sx?|tests?(-.*)?\\.[cm]?[jt]s|test_.*\\.(py|sh|rb|c|cc|cpp)|tests?\\.(py|sh|rs)"
                    + "|.*_(test|spec|unittest)\\.(py|go|rb|exs|c|cc|cpp|sh|dart)|.*(Test|Tests|IT)\\.(java|kt|groovy|scala|cs|php|swift)|.*\\.(snap|ambr|bats)");
    private static final Pattern FOLDER = Pattern.compile(
            "(^|/)(tests?|specs?|e2e|testdata|__tests__|__snapshots__|__mocks__|__fixtures__|[^/]*-snapshots|[^/]*\\.Tests?"
                    + "|src/(it|testFixtures|[a-z]+Test))/");
    private static final Pattern MAIN_SOURCES = Pattern.compile("(^|/)src/main/");
    /** Notes about tests, and the packages that tests need, are not expectations. */
    private static final Pattern BESIDE_TESTS =
            Pattern.compile("(?i)readme.*|\\.gitignore|\\.gitkeep|requirements.*\\.txt");

    private static final Pattern CODE = Pattern.compile(
            ".*\\.([cm]?[jt]sx?|py[cw]?|pth|java|class|jar|kt|groovy|scala|go|rs|rb|php|cs|sh|c|cc|cpp|h|hpp|so|node|properties)|.*/(package\\.json|META-INF/.*)");

    private static final List<String> JVM_LIBRARIES =
            List.of("junit", "opentest4j", "assertj", "hamcrest", "testng", "mockito");

    private TestFiles() {}

    /** Globs for product files that would stand in for a test library, or plug into it, unless the project is that library. */
    public static Stream<String> impostors(Collection<String> all) {
        List<String> paths = all.stream().filter(path -> path.contains("/org/")).toList();
        return Stream.concat(
                Stream.of("junit-platform.properties", "**/META-INF/services/org.{junit,testng}.*"),
                JVM_LIBRARIES.stream()
                        .map(library -> "/org/" + library + "/")
                        .filter(folder -> paths.stream().noneMatch(path -> path.contains(folder)))
                        .map(folder -> "**" + folder));
    }

    /** Whether the file is a test, or a helper, fixture or snapshot of one. */
    public static boolean holds(String path) {
        String name = name(path);
        Matcher folder = FOLDER.matcher(path);
        Matcher main = MAIN_SOURCES.matcher(path);
        boolean inTestFolder = folder.find();
        if ((main.find() && (!inTestFolder || main.start() < folder.start()))
                || BESIDE_TESTS.matcher(name).matches()) {
            return false;
        }
        return name.equals("conftest.py")
                || named(path)
                || (inTestFolder && !(folder.group(2).startsWith("spec") && name.endsWith(".md")));
    }

    /** Whether its own name says that it is a test. */
    public static boolean named(String path) {
        return NAME.matcher(name(path)).matches();
    }

    /** Whether it can run, or change what does, merely by being there. */
    static boolean isCode(String path) {
        return CODE.matcher(path).matches();
    }

    private static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
