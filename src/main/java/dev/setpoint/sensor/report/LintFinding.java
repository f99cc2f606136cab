package dev.setpoint.sensor.report;

/** One complaint of a linter. Where the report doesn't say, a string is empty and {@code line} is 0. */
public record LintFinding(String rule, String file, int line, String message) {}
