/**
 * Carries steps to workers. Each step is one Temporal workflow with one activity: {@link dev.setpoint.temporal.Dispatcher}
 * starts it for a run, and a {@link dev.setpoint.temporal.Shift} does it in a worker's own workshop.
 */
@NullMarked
package dev.setpoint.temporal;

import org.jspecify.annotations.NullMarked;
