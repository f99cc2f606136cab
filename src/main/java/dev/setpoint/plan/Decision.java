package dev.setpoint.plan;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Why a plan is the way it is. {@code options} has the chosen one first. */
public record Decision(
        List<String> principles,
        List<String> drivers,
        List<Option> options,
        String why,
        List<String> consequences,
        List<String> followUps,
        List<String> premortem,
        List<String> testPlan) {
    private static final List<String> LEVELS = List.of("unit", "integration", "e2e", "observability");
    private static final Pattern DANGEROUS = Pattern.compile(
            "(?i)\\b(auth(n|z|entication|ori[sz]ation)?|oauth|log ?in|passwords?|migrat\\w+|drop (the )?(table|column|database)|destructive|delete all|purge|incidents?|outage|pii|personal data|gdpr|breaking)\\b");

    public record Option(String option, String pros, String cons) {}

    /** Whether a goal touches something that calls for a pre-mortem and a test plan. */
    public static boolean dangerous(String goal) {
        return DANGEROUS.matcher(goal).find();
    }

    public List<Violation> violations(boolean deliberate) {
        List<String> faults = new ArrayList<>();
        if (principles.size() < 3 || principles.size() > 5) {
            faults.add("It has " + Words.count(principles.size(), "principle") + "; give 3 to 5.");
        }
        if (drivers.isEmpty() || drivers.size() > 3) {
            faults.add("It has " + Words.count(drivers.size(), "driver") + "; give the top 1 to 3.");
        }
        if (options.isEmpty() || why.isBlank() || consequences.isEmpty()) {
            faults.add("Give the options, why the first was chosen, and its consequences.");
        }
        if (deliberate && premortem.size() < 3) {
            faults.add("Its pre-mortem has " + Words.count(premortem.size(), "scenario") + "; give 3.");
        }
        LEVELS.stream()
                .filter(level -> deliberate
                        && testPlan.stream()
                                .noneMatch(
                                        entry -> entry.toLowerCase(Locale.ROOT).startsWith(level)))
                .forEach(level -> faults.add("Its test plan has no entry that starts " + level + ":."));
        return faults.stream()
                .map(fault -> new Violation("decision", "", fault))
                .toList();
    }

    public String markdown() {
        return section("Decision", List.of(options.getFirst().option()))
                + section("Principles", principles)
                + section("Drivers", drivers)
                + section(
                        "Alternatives considered",
                        options.stream()
                                .map(option ->
                                        option.option() + ". For: " + option.pros() + " Against: " + option.cons())
                                .toList())
                + section("Why chosen", List.of(why))
                + section("Consequences", consequences)
                + section("Follow-ups", followUps)
                + section("Pre-mortem", premortem)
                + section("Test plan", testPlan);
    }

    private static String section(String title, List<String> items) {
        return items.isEmpty()
                ? ""
                : "## " + title + "\n\n"
                        + items.stream()
                                .map(item -> "- " + Words.line(item, 2000) + "\n")
                                .collect(joining()) + "\n";
    }
}
