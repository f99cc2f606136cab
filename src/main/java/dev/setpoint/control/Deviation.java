package dev.setpoint.control;

/** How far what was observed is from what was expected. Bands steer the loop; only a clean observation ends it. */
public record Deviation(double delta, Category category, Band band) {
    public static final Deviation NONE = new Deviation(0, Category.FUNCTIONAL, Band.GREEN);

    /** From best to worst. */
    public enum Band {
        GREEN,
        YELLOW,
        RED
    }

    public enum Category {
        FUNCTIONAL,
        STRUCTURAL,
        STYLE,
        INTERFACE,
        PERFORMANCE
    }

    /** Δ = |actual − expected| / max(actual, expected): green below 0.2, yellow from there, red from 0.6. */
    public static Deviation between(long expected, long actual) {
        double delta = expected == actual ? 0 : Math.abs(actual - expected) / (double) Math.max(actual, expected);
        return new Deviation(
                delta, Category.FUNCTIONAL, delta < 0.2 ? Band.GREEN : delta < 0.6 ? Band.YELLOW : Band.RED);
    }

    /** The same deviation, of another category. */
    public Deviation as(Category other) {
        return new Deviation(delta, other, band);
    }

    /** This deviation, raised to {@code floor} for a reason of the given category if it was milder. */
    public Deviation atLeast(Band floor, Category why) {
        return floor.compareTo(band) > 0 ? new Deviation(delta, why, floor) : this;
    }
}
