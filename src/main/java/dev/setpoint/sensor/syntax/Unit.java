package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A test, or a definition that tests rest on.
 *
 * @param node all of its source
 * @param code the function, or the value of a constant, or a loose statement
 * @param marks its own decorators, annotations, attributes and {@code .each} calls
 */
record Unit(Kind kind, String name, Node node, Node code, List<Node> marks, Suite suite) {
    enum Kind {
        TEST,
        /** Matters where it is named. */
        DEFINITION,
        /** Runs for every test of its suite without being named. */
        HOOK
    }

    /** A file, class, module or {@code describe} block, or a loop or condition that tests are declared in. */
    static final class Suite {
        final @Nullable Suite parent;
        final Node node;
        /** Why a failure in here might not count, each with the source that says so. */
        final Map<String, String> excuses = new HashMap<>();

        final List<Node> marks = new ArrayList<>();
        final List<Unit> hooks = new ArrayList<>();
        final Map<String, Unit> definitions = new HashMap<>();

        Suite(@Nullable Suite parent, Node node) {
            this.parent = parent;
            this.node = node;
        }

        /** This suite and those around it, outermost first. */
        List<Suite> lineage() {
            List<Suite> suites = parent == null ? new ArrayList<>() : parent.lineage();
            suites.add(this);
            return suites;
        }
    }
}
