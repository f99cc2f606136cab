package dev.setpoint.sensor.syntax;

/**
 * Some text in a file.
 *
 * @param name the key that it is filed under, or the attribute that holds it; empty for an element's own text
 */
public record Phrase(String name, String text, int line) {}
