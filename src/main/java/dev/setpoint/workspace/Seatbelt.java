package dev.setpoint.workspace;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The macOS sandbox. It can deny, but not remap, so workspaces stay at their own paths. */
record Seatbelt(Path program) implements Sandbox {

    @Override
    public String name() {
        return "sandbox-exec";
    }

    @Override
    public List<String> confine(Cell cell, List<String> command) {
        Exposure exposure = cell.exposure();
        List<Path> writable = new ArrayList<>(cell.own());
        writable.add(Path.of("/dev"));
        if (!cell.readOnly()) {
            writable.add(cell.files());
        }
        List<Path> readable = Stream.of(
                        exposure.readable(),
                        exposure.caches(),
                        cell.own(),
                        cell.lent().values(),
                        List.of(cell.files()))
                .<Path>flatMap(Collection::stream)
                .toList();
        // Of the rules that match, the last one decides.
        String profile = "(version 1)(allow default)(deny file-write*)"
                + rule("deny file-read-data", exposure.hidden())
                + rule("allow file-read-data", readable)
                + rule("allow file-write*", writable)
                + (cell.services()
                        ? ""
                        : "(deny network-outbound (remote unix-socket))"
                                + "(allow network-outbound (remote unix-socket (path-literal \"/private/var/run/mDNSResponder\")))");
        return Stream.concat(Stream.of(program.toString(), "-p", profile), command.stream())
                .toList();
    }

    private static String rule(String action, Collection<Path> paths) {
        return paths.stream()
                .map(path ->
                        " (subpath \"" + path.toString().replace("\\", "\\\\").replace("\"", "\\\"") + "\")")
                .collect(joining("", "(" + action, ")"));
    }
}
