package dev.setpoint.agent;

/**
 * What a model expects of a tool call.
 *
 * @param text in its own words; may be empty
 * @param fails whether it expects the call to fail, as a new test should
 */
public record Prediction(String text, boolean fails) {
    public static final Prediction NONE = new Prediction("", false);
}
