package dev.setpoint.e2e;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Errands;
import dev.setpoint.web.Dashboard;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** What the dashboard would show of a run, for tests that have made one anyway. */
record Shown(World world, Result run) {
    JsonNode panel(String name) throws IOException {
        return json("panels", "").path(name);
    }

    JsonNode json(String route, String key) throws IOException {
        return Json.read(bytes(route, key), JsonNode.class);
    }

    byte[] bytes(String route, String key) throws IOException {
        Host host = new Host(world.environment, world.repo);
        try (Dashboard dashboard = new Dashboard(host, 0, new Errands(host, "in a test"));
                InputStream body = URI.create(dashboard.address() + route + "?run=" + run.text("run") + "&key=" + key)
                        .toURL()
                        .openConnection(java.net.Proxy.NO_PROXY)
                        .getInputStream()) {
            return body.readAllBytes();
        }
    }

    /** Each item's values at these JSON pointers, with spaces between. */
    static List<String> each(JsonNode items, String... pointers) {
        return items.valueStream()
                .map(item -> Stream.of(pointers)
                        .map(item::at)
                        .map(value -> value.isValueNode() ? value.asText() : value.toString())
                        .collect(joining(" ")))
                .toList();
    }
}
