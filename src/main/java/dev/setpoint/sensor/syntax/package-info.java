/**
 * What a change to source text means: which expectations it weakens, which signatures it breaks, and what in it
 * deserves a second look. Everything here is a pure function of text; nothing reads a repository or runs a program.
 */
@NullMarked
package dev.setpoint.sensor.syntax;

import org.jspecify.annotations.NullMarked;
