package dev.setpoint.sensor.syntax;

/** Something worth saying about one line. Lines count from 1. */
public record Remark(String kind, String file, int line, String message) {}
