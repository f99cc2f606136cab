package dev.setpoint.workspace;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Everything that one confined process may touch.
 *
 * @param files the workspace
 * @param root where the process sees the workspace
 * @param folder where it starts, as it sees it
 * @param own private folders that it may write
 * @param lent host paths that it sees elsewhere, by where it sees them; it can't change the originals
 */
record Cell(
        Path files,
        Path root,
        Path folder,
        boolean readOnly,
        List<Path> own,
        Map<Path, Path> lent,
        Exposure exposure,
        boolean services) {}
