package dev.setpoint.workflow;

import java.util.ArrayList;
import java.util.Collections;
import dev.setpoint.sensor.syntax.Remark;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
import java.util.List;

class ReviewTest {
    @Test
    void aCrowdOfOneKindOfSuspicionHidesNoOther() {
        List<Remark> remarks = new ArrayList<>(Collections.nCopies(500, new Remark("signature-removed", "a.js", 1, "")));
        remarks.add(new Remark("swallowed-error", "b.js", 1, ""));

        assertThat(Review.kindsInTurn(remarks)).hasSize(501).extracting(Remark::kind).startsWith("signature-removed", "swallowed-error");
    }
}
