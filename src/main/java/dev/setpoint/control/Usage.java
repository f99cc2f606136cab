package dev.setpoint.control;

/**
 * What turns consumed.
 *
 * @param input tokens sent and not served from a cache
 * @param cached tokens served from a cache
 * @param cost in US dollars, of those turns whose price is known
 * @param priced false if any turn's price is unknown, which is not the same as free
 */
public record Usage(long input, long cached, long output, double cost, boolean priced) {
    public static final Usage NONE = new Usage(0, 0, 0, 0, true);
    public static final Usage UNKNOWN = new Usage(0, 0, 0, 0, false);

    public Usage plus(Usage other) {
        return new Usage(
                input + other.input,
                cached + other.cached,
                output + other.output,
                cost + other.cost,
                priced && other.priced);
    }

    public long tokens() {
        return input + cached + output;
    }
}
