/** A run's report, as Markdown or as one page of HTML. */
@NullMarked
package dev.setpoint.report;

import org.jspecify.annotations.NullMarked;
