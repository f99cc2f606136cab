package dev.setpoint.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class JsonTextTest {
    static final Path FILE = Path.of("settings.json");
    static final List<String> GAPS = List.of("", "", " ", "\n  ", "\r\n\t", " // a, \"b\": }\n", "/* ], */");
    static final List<String> SCALARS = List.of("1.50", "-2e3", "null", "true", "\"}, // 取消 \\\" 😀\"", "\"\"");

    @Property(seed = "1", tries = 500)
    void anEditChangesOnlyItsValueAndKeepsEveryComment(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String original = gap(random) + container(random, 0, true) + gap(random);
        JsonText json = new JsonText(FILE, original);
        JsonNode before = json.at(JsonPointer.empty());
        JsonPointer list = JsonPointer.compile("/hooks/Stop");

        json.append(list, Json.tree(Map.of("command", "a")));
        json.append(list, Json.tree(2));
        ObjectNode expected = before.deepCopy();
        expected.set("hooks", Json.lenient("{\"Stop\": [{\"command\": \"a\"}, 2]}"));
        assertThat(new JsonText(FILE, json.text()).at(JsonPointer.empty())).isEqualTo(expected);

        json.remove(list.appendIndex(0));
        assertThat(json.at(list)).hasToString("[2]");
        json.remove(list.appendIndex(0));
        assertThat(json.at(JsonPointer.empty())).isEqualTo(before);
        assertThat(json.text().replaceAll("\\s", ""))
                .isEqualTo(original.replaceAll("\\s", "").replaceFirst("^\\{}$", ""));

        if (!before.isEmpty()) {
            String name = "k" + random.nextInt(before.size());
            json.remove(JsonPointer.empty().appendProperty(name));
            assertThat(json.at(JsonPointer.empty())).isEqualTo(((ObjectNode) before).without(name));
        }
    }

    static String container(Random random, int depth, boolean object) {
        List<String> items = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
            String value = depth < 2 && random.nextBoolean()
                    ? container(random, depth + 1, random.nextBoolean())
                    : SCALARS.get(random.nextInt(SCALARS.size()));
            items.add(gap(random)
                    + (object ? "\"k" + items.size() + "\"" + gap(random) + ":" + gap(random) : "")
                    + value
                    + gap(random));
        }
        return (object ? "{" : "[")
                + String.join(",", items)
                + (!items.isEmpty() && random.nextBoolean() ? "," : "")
                + gap(random)
                + (object ? "}" : "]");
    }

    static String gap(Random random) {
        return GAPS.get(random.nextInt(GAPS.size()));
    }
}
