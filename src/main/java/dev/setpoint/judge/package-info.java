/** Decides what a tree has shown, from readings alone. It calls no model and asks no person. */
@NullMarked
package dev.setpoint.judge;

import org.jspecify.annotations.NullMarked;
