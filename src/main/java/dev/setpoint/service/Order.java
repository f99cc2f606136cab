package dev.setpoint.service;

/**
 * What the user asks a new run for, besides its settings.
 *
 * @param plan the file of a plan that they wrote; empty for none
 * @param fresh whether to start anew even if an unfinished run has this goal
 */
public record Order(String goal, String plan, boolean planOnly, boolean fresh) {
    public static Order of(String goal) {
        return new Order(goal, "", false, true);
    }
}
