package dev.setpoint.service;

import dev.setpoint.brief.Template;
import java.util.List;

/** Which Setpoint this is. A journal is only ever replayed by the build that wrote it. */
public record Build(String version, String id) {

    public static Build current() {
        List<String> values = Template.resource("build.properties")
                .lines()
                .map(line -> line.substring(line.indexOf('=') + 1))
                .toList();
        return new Build(values.getFirst(), values.getFirst() + "+" + values.get(1));
    }
}
