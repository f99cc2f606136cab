package dev.setpoint.sensor.audit;

import dev.setpoint.control.Reason;
import java.util.ArrayList;
import java.util.List;

/** Every skill's sensor. */
public final class Auditors {
    private Auditors() {}

    public static List<Auditor> all() {
        List<Auditor> all = new ArrayList<>();
        // Those that use the running app.

        // Those that read the tree.
        all.addAll(List.of(new Localisation(false), new EndToEnd(), new CodeReview()));
        return all;
    }

    /** The sensors of these skills; all of them if none is named. */
    public static List<Auditor> named(List<String> skills) {
        List<String> known = all().stream().map(Auditor::skill).toList();
        for (String skill : skills) {
            if (!known.contains(skill)) {
                throw Reason.USAGE.halt("There is no skill called \"" + skill + "\". The skills are: "
                        + String.join(", ", known) + ".");
            }
        }
        return all().stream()
                .filter(auditor -> skills.isEmpty() || skills.contains(auditor.skill()))
                .toList();
    }
}
