/** What a run is asked to achieve. Does no I/O. */
@NullMarked
package dev.setpoint.plan;

import org.jspecify.annotations.NullMarked;
