package dev.setpoint.workspace;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** An optional module: a folder of jars beside Setpoint's own, which is read only when it is asked for. */
public final class Addition {
    private Addition() {}

    /** The module's {@code service}, if it is installed. A checkout first brings it up to date with its build script. */
    public static <T> Optional<T> load(String name, Class<T> service) throws IOException {
        Path jar = ownJar();
        Path script = jar.resolveSibling("../" + name + "/build").normalize();
        if (Files.isRegularFile(script)) {
            Process build = new ProcessBuilder(script.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            if (Child.await(build) != 0) {
                throw Reason.STATE.halt(
                        "The " + name + " module could not be built. It needs a JDK, and the network the first time.");
            }
        }
        List<URL> jars = new ArrayList<>();
        for (Path file : Disk.list(jar.resolveSibling(name))) {
            jars.add(file.toUri().toURL());
        }
        return ServiceLoader.load(service, new URLClassLoader(jars.toArray(URL[]::new), service.getClassLoader()))
                .findFirst();
    }

    private static Path ownJar() throws IOException {
        try {
            return Path.of(Addition.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
