/**
 * Workflows: ordinary, deterministic code that touches the world only through {@link dev.setpoint.workflow.Steps}. Run
 * again over the same journal, a workflow asks for the same steps in the same order.
 */
@NullMarked
package dev.setpoint.workflow;

import org.jspecify.annotations.NullMarked;
