package dev.setpoint.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.syntax.Remark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReviewTest {
    @Test
    void aCrowdOfOneKindOfSuspicionHidesNoOther() {
        List<Remark> remarks =
                new ArrayList<>(Collections.nCopies(500, new Remark("signature-removed", "a.js", 1, "")));
        remarks.add(new Remark("swallowed-error", "b.js", 1, ""));

        assertThat(Review.kindsInTurn(remarks))
                .hasSize(501)
                .extracting(Remark::kind)
                .startsWith("signature-removed", "swallowed-error");
    }
}
