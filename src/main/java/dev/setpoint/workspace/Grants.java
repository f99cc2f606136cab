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
 */
public record Grants(boolean envFiles, boolean services, List<Path> readable, List<String> variables) {}
