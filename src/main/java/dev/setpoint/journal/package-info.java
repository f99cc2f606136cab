/** The append-only record of a run, and the folder that holds it. Knows nothing of what the steps mean. */
@NullMarked
package dev.setpoint.journal;

import org.jspecify.annotations.NullMarked;
