package dev.setpoint.sensor.runner;

import java.util.List;

/** Jest, also behind {@code react-scripts test}. */
final class Jest extends NodeRunner {

    Jest() {
        super("jest", "-i|--(ci|verbose|silent|coverage|runInBand|forceExit|passWithNoTests|(maxWorkers|watchAll)=.*)");
    }

    @Override
    public String name() {
        return "Jest";
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(
                Configuration.file("jest{.,-}{config,setup,preset}.*"),
                Configuration.file("jest.*.config.*"),
                Configuration.file("{setupTests,setupJest,setup-jest}.*"),
                Configuration.fields("package.json", List.of("/jest")));
    }
}
