/** The one service behind every front: it starts, continues, cancels and lists runs, and hands over their results. */
@NullMarked
package dev.setpoint.service;

import org.jspecify.annotations.NullMarked;
