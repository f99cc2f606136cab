/** What code can measure of a front end, skill by skill. No model is asked. */
@NullMarked
package dev.setpoint.sensor.audit;

import org.jspecify.annotations.NullMarked;
