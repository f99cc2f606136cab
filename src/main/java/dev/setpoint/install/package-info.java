/** Puts Setpoint's skills, MCP server and hooks into an agent's settings, and takes them out. It changes nothing else there. */
@NullMarked
package dev.setpoint.install;

import org.jspecify.annotations.NullMarked;
