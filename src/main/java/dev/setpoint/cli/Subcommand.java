package dev.setpoint.cli;

import java.io.IOException;

/** One command, whose fields picocli fills. */
interface Subcommand {

    /** Returns the exit code. */
    int run(Console console) throws IOException;
}
