package dev.setpoint.sensor.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleMoveTest {
    static final String SOURCE = "def total(amount):\n    return amount\n";

    @ParameterizedTest
    @CsvSource({"shop/totals/__init__.py, 0", "shop/money/__init__.py, 1"})
    void aModuleThatBecomesAPackageOfItsNameKeepsItsInterface(String to, int broken) {
        assertThat(Signatures.broken(
                        List.of(new SourceChange("shop/totals.py", SOURCE, null), new SourceChange(to, null, SOURCE))))
                .hasSize(broken);
    }
}
