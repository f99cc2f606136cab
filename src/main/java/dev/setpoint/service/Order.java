package dev.setpoint.service;

/**
 * What the user asks a new run for, besides its settings. Each file is named as they typed it, and is empty for none.
 *
 * @param plan a plan to run
 * @param spec a specification to build from
 * @param draft a plan to review
 * @param base the commit to review the working tree against
 * @param fresh whether to start anew even if an unfinished run has this goal
 */
public record Order(String goal, String plan, String spec, String draft, String base, boolean planOnly, boolean fresh) {
    public static Order of(String goal) {
        return new Order(goal, "", "", "", "", false, true);
    }
}
