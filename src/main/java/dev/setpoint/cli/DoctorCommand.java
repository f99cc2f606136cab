package dev.setpoint.cli;

import dev.setpoint.control.Deviation;
import dev.setpoint.control.Outcome;
import dev.setpoint.service.Diagnosis;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = "Say what a run here would use, and what is missing. Exits with 2 if anything is.")
final class DoctorCommand implements Subcommand {
    @Override
    public int run(Console console) {
        List<Diagnosis> diagnoses = Diagnosis.of(console.host());
        for (Diagnosis diagnosis : diagnoses) {
            String mark = diagnosis.sound()
                    ? console.style().in(Deviation.Band.GREEN, "✓ ")
                    : console.style().in(Deviation.Band.RED, "✗ ");
            console.say(mark + Columns.pad(diagnosis.subject(), 15) + Style.safe(diagnosis.detail()));
            console.emit("diagnosis", diagnosis);
        }
        return diagnoses.stream().allMatch(Diagnosis::sound) ? 0 : Outcome.ERROR.exitCode();
    }
}
