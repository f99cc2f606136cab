package dev.setpoint.sensor.audit;

import java.io.IOException;

/** The sensor of one front-end skill. A new one is a class and a line in {@link Auditors}. */
public interface Auditor {
    /** The skill's name, as {@code --skill} takes it. */
    String skill();

    /** Whether it uses the running app. The others read the tree. */
    default boolean browses() {
        return false;
    }

    /** This sensor, as it is when the user asks for its skill by name. */
    default Auditor byName() {
        return this;
    }

    SkillReading audit(Subject subject) throws IOException;
}
