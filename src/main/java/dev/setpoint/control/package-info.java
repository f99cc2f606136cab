/** The loop, deviation, limits and stop reasons. Does no I/O and knows nothing of git, agents or tests. */
@NullMarked
package dev.setpoint.control;

import org.jspecify.annotations.NullMarked;
