package dev.setpoint.sensor.report;

import java.io.IOException;

/** Reads one format from a cursor over its syntax: {@link Xml}, {@link Json} or {@link Lines}. */
@FunctionalInterface
interface Parser<C> {
    Report parse(C cursor) throws IOException;
}
