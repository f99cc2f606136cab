package dev.setpoint.sensor.runner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The files that a JavaScript runner's configuration has it load before the tests, where they can patch anything. */
final class SetupFiles {
    private static final Pattern CONFIGURES =
            Pattern.compile("package\\.json|(jest|vitest|vite|playwright)\\b.*config\\..*");
    private static final Pattern SETTING = Pattern.compile(
            "\\b(?:setupFiles|setupFilesAfterEnv|globalSetup|globalTeardown|testEnvironment|testRunner|snapshotSerializers)"
                    + "[\"']?\\s*:\\s*(\\[[^]]*]|.*)");
    /** One named otherwise, such as a polyfill, may be product code that is to be mended. */
    private static final Pattern FILE =
            Pattern.compile("(?i)[\"'`](?:<rootDir>/)?([\\w./-]*(?:setup|teardown|test|mock|matcher)[\\w./-]*)[\"'`]");

    private SetupFiles() {}

    static List<Configuration> of(List<Script.Call> calls, Project project) throws IOException {
        List<Configuration> files = new ArrayList<>();
        Set<String> folders = calls.stream()
                .filter(call -> call.names("jest(\\.js)?|vitest|playwright"))
                .map(Script.Call::folder)
                .collect(Collectors.toSet());
        for (String file : folders.isEmpty() ? List.<String>of() : project.named("", CONFIGURES.asMatchPredicate())) {
            String folder = Project.folderOf(file);
            if (folders.contains(folder)) {
                SETTING.matcher(project.text(file))
                        .results()
                        .flatMap(setting -> FILE.matcher(setting.group(1)).results())
                        .map(name -> "/" + Project.join(folder, name.group(1)) + "{,.js,.cjs,.mjs,.jsx,.ts,.mts,.tsx}")
                        .forEach(glob -> files.add(Configuration.file(glob)));
            }
        }
        return files;
    }
}
