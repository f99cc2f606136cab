/** Tells work on the product from changes to what measures it, and compares readings test by test. */
@NullMarked
package dev.setpoint.sensor.integrity;

import org.jspecify.annotations.NullMarked;
