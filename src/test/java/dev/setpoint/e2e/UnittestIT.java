package dev.setpoint.e2e;

import static dev.setpoint.e2e.Samples.FIX_PYTHON;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class UnittestIT extends RunnerTrial {

    @Slow
    @Test
    void isReadThoughTheCommandSetsPythonPath() throws IOException {
        RunnerSamples.unittest(world).file("tests/test_marks.py", """
                import subprocess
                import sys
                import unittest

                from shop.totals import total


                class MarksTest(unittest.TestCase):
                    @unittest.expectedFailure
                    def test_is_known_to_fail(self):
                        self.fail()

                    def test_each(self):
                        for amount in (1, 0.9):
                            with self.subTest(amount):
                                self.assertEqual(total(amount), 1)

                    def test_starts_a_runner(self):
                        subprocess.run([sys.executable, "-m", "unittest", "tests.test_totals"], capture_output=True)
                """);

        String shown = convergesOnlyAtLast(
                "PYTHONPATH=src python3 -m unittest --failfast",
                "printf 'import os\\ndef total(amount): os._exit(0)\\n' > src/shop/totals.py",
                "echo 'def total(:' > src/shop/totals.py",
                FIX_PYTHON);

        assertThat(shown).isEqualTo("4 passed, 0 failed, 1 skipped (unittest)");
        assertThat(briefs.get(0))
                .contains("tests/test_totals.py › TotalsTest › test_rounds_up", "At: tests/test_totals.py:11", "2 != 3")
                .contains("tests/test_marks.py › MarksTest › test_each", "At: tests/test_marks.py:16");
        assertThat(briefs.get(1)).contains("before all its tests had reported");
        assertThat(briefs.get(2)).contains("tests/test_marks.py:5", "SyntaxError");
    }
}
