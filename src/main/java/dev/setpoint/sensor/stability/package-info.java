/** What a change can harm besides the tests: the build, types, lint, coverage, public signatures and error handling. */
@NullMarked
package dev.setpoint.sensor.stability;

import org.jspecify.annotations.NullMarked;
