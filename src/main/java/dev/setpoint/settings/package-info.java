/** What the user has chosen, in files and flags, and who may choose what. */
@NullMarked
package dev.setpoint.settings;

import org.jspecify.annotations.NullMarked;
