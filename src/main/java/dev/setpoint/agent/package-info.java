/** The coding agents that Setpoint drives. An agent's files are its work; its words are never evidence. */
@NullMarked
package dev.setpoint.agent;

import org.jspecify.annotations.NullMarked;
