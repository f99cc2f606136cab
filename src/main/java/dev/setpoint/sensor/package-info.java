/** Measures trees. A sensor reports what it saw in a clean copy, never what an agent said. */
@NullMarked
package dev.setpoint.sensor;

import org.jspecify.annotations.NullMarked;
