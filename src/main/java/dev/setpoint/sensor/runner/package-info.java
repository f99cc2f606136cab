/** Gets per-test results from test runners with no edit to the project, whatever scripts they are started through. */
@NullMarked
package dev.setpoint.sensor.runner;

import org.jspecify.annotations.NullMarked;
