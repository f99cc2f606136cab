package dev.setpoint.control;

/** The control signal: one comparison of a prediction with an observation, and what follows from it. */
public record Signal(
        String step,
        String phase,
        String expected,
        String observed,
        Deviation deviation,
        String correction,
        String learned) {}
