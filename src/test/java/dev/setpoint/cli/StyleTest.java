package dev.setpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Deviation;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StyleTest {

    @Property(seed = "1", tries = 200)
    void aBoxStaysAlignedAndCommandsNothingWhateverItHolds(@ForAll String text) {
        String box = new Style(false, 40)
                .box(
                        Deviation.Band.RED,
                        "合计 " + text,
                        Map.of("Observed", text + "\u001b]0;title\u0007 修复合计的舍入".repeat(4)));

        assertThat(box.lines().map(Style::columns)).containsOnly(40);
        assertThat(box).doesNotContain("\u001b", "\u0007");
    }
}
