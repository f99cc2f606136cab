/** Readers for the files that test runners, linters and coverage tools write. They run nothing and judge nothing. */
@NullMarked
package dev.setpoint.sensor.report;

import org.jspecify.annotations.NullMarked;
