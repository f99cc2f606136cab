package dev.setpoint.sensor.stability;

import java.util.Optional;
import java.util.stream.Stream;

/** The rows of the stability report, in order. */
public enum Aspect {
    BUILD("the project builds"),
    TYPES("no new type errors"),
    LINT("no new lint findings"),
    COVERAGE("tests run the changed lines"),
    SIGNATURES("public signatures are kept"),
    ERRORS("no new swallowed errors"),
    AUDIT("no new front-end findings");

    private final String criterion;

    Aspect(String criterion) {
        this.criterion = criterion;
    }

    public String criterion() {
        return criterion;
    }

    public static Optional<Aspect> of(String criterion) {
        return Stream.of(values())
                .filter(aspect -> aspect.criterion.equals(criterion))
                .findFirst();
    }
}
