package dev.setpoint.control;

/**
 * What a {@link Loop} steers: an actuator and its sensors. Any method may throw {@link Halt}.
 *
 * @param <S> the work: a tree, a plan, a specification
 */
public interface Plant<S> {

    /** Acts on {@code from}, told what was last seen, and observes the result. */
    Observation<S> attempt(int number, Observation<S> from, Observation<S> last);

    /** Reports the comparison for one attempt. */
    void signal(int number, Observation<S> seen, String correction);

    /** Marks the best attempt up to this one, which is what remains if the loop never gets further. */
    void keep(int number, Observation<S> best);

    /** Returns only once a person has let the loop go on past {@code stop}. */
    void hold(int number, Stop stop);
}
