package dev.setpoint.workspace;

import java.nio.file.Path;
import java.util.List;

/**
 * What the user has opened to one repository's agents and checks.
 *
 * @param envFiles whether untracked {@code .env} files are present
 * @param services whether the host's sockets are reachable
 * @param readable further paths that may be read
 * @param variables credential-like variables that are passed on all the same
 * @param hidden further folders that may not be read
 * @param own whether commands come from this machine's user, and so get the scripts and keys that they name
 */
public record Grants(
        boolean envFiles,
        boolean services,
        List<Path> readable,
        List<String> variables,
        List<Path> hidden,
        boolean own) {
    /** For the commands of a run on another machine. */
    public Grants toStrangers() {
        return new Grants(envFiles, services, readable, variables, hidden, false);
    }
}
