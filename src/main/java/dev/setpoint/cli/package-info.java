/** The command line: parses arguments, calls the service, and shows the journal. It decides nothing. */
@NullMarked
package dev.setpoint.cli;

import org.jspecify.annotations.NullMarked;
