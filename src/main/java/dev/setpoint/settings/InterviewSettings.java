package dev.setpoint.settings;

import dev.setpoint.plan.Inquiry;

/** The depths of an interview. */
public final class InterviewSettings {
    private static final int MOST_ROUNDS = 1000;

    private InterviewSettings() {}

    /** An interview {@code onTheWay} to building something is quick, unless the user chose a depth. */
    public static Inquiry.Profile profile(Settings settings, boolean onTheWay) {
        String depth =
                onTheWay && !settings.has(Setting.INTERVIEW_DEPTH) ? "quick" : settings.text(Setting.INTERVIEW_DEPTH);
        return switch (depth) {
            case "quick" -> profile(settings, depth, Setting.QUICK_THRESHOLD, Setting.QUICK_MAX_ROUNDS, 3);
            case "deep" -> profile(settings, depth, Setting.DEEP_THRESHOLD, Setting.DEEP_MAX_ROUNDS, 10);
            default -> profile(settings, depth, Setting.STANDARD_THRESHOLD, Setting.STANDARD_MAX_ROUNDS, 6);
        };
    }

    private static Inquiry.Profile profile(
            Settings settings, String depth, Setting threshold, Setting rounds, int warning) {
        return new Inquiry.Profile(
                depth,
                Double.parseDouble(settings.text(threshold)),
                Math.min(settings.count(rounds), MOST_ROUNDS),
                warning,
                settings.flag(Setting.ENABLE_CHALLENGE_MODES));
    }
}
