package dev.setpoint.mcp;

import java.util.List;

/** Setpoint's command line. */
public interface Commands {

    /** Runs one command, which shows everything to {@code call}, and returns its exit code. */
    int run(List<String> arguments, Call call);
}
