/** The built-in agent: a model behind an API, and a few tools. Its key never leaves this process. */
@NullMarked
package dev.setpoint.agent.api;

import org.jspecify.annotations.NullMarked;
