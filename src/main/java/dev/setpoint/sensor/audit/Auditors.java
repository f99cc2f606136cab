package dev.setpoint.sensor.audit;

import dev.setpoint.control.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Every skill's sensor. */
public final class Auditors {
    private Auditors() {}

    public static List<Auditor> all() {
        List<Auditor> all = new ArrayList<>();
        // Those that use the running app. The last one clicks, and so comes after those that only look.
        all.addAll(List.of(
                new Accessibility(), new Design(Design.OF_PAGES), new Design(Design.OF_COMPONENTS), new Performance()));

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
        Predicate<String> wanted = skill -> skills.isEmpty() || skills.contains(skill);
        return all().stream()
                .filter(auditor -> wanted.test(auditor.skill()))
                // The two skills share a sensor, whose findings are listed once.
                .filter(auditor -> !auditor.skill().equals(Design.OF_COMPONENTS) || !wanted.test(Design.OF_PAGES))
                .toList();
    }
}
