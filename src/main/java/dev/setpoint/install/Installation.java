package dev.setpoint.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Every change that an install or a removal makes. All are worked out before any is written, so one bad file stops them all. */
public final class Installation {
    public enum Action {
        CREATE,
        UPDATE,
        DELETE,
        /** A skill of the same name, or an edited copy of ours. */
        KEEP
    }

    /** What happens to one file.
     *
     * @param parts what is added to the file or taken out of it
     * @param text all that the file will hold */
    public record Change(Path file, Action action, List<String> parts, String text) {}

    private final Path folder;
    private final boolean shared;
    private final List<Change> changes;

    private Installation(Path folder, boolean shared, List<Change> changes) {
        this.folder = folder;
        this.shared = shared;
        this.changes = changes;
    }

    /** Writes nothing. {@code root} holds the skills and hooks, and {@code started} is the path that Setpoint was started by. */
    public static Installation plan(
            Client client, Host host, Path root, Path started, boolean forProject, boolean remove) throws IOException {
        Path project = forProject ? Checkout.find(host).root() : null;
        Path real = Host.real(started);
        // Its links are kept, since they outlast an upgrade; but ".." after a link leads elsewhere than it reads.
        Path launcher = Host.real(started.normalize()).equals(real) ? started.normalize() : real;
        // A project's files get committed, so they name no path of this machine where PATH can do.
        boolean byName = forProject && host.which("setpoint").map(Host::real).equals(Optional.of(real));
        Map<Path, Change> changes = new LinkedHashMap<>();
        for (Part part : client.parts(new Bundle(root, byName ? "setpoint" : launcher.toString()), host, project)) {
            Change earlier = changes.get(part.file());
            String before = earlier == null ? read(part.file()) : earlier.text();
            String after = remove ? part.removedFrom(before) : part.addedTo(before);
            List<String> parts = new ArrayList<>(earlier == null ? List.of() : earlier.parts());
            parts.add(part.name());
            if (part instanceof Copy copy && copy.theirs(before)) {
                changes.put(part.file(), new Change(part.file(), Action.KEEP, parts, before));
            } else if (!after.equals(before)) {
                changes.put(part.file(), change(part.file(), parts, after));
            }
        }
        return new Installation(client.folder(host, project), forProject, List.copyOf(changes.values()));
    }

    public List<Change> changes() {
        return changes;
    }

    public void apply() throws IOException {
        for (Change change : changes) {
            switch (change.action()) {
                case CREATE, UPDATE -> write(change.file(), change.text());
                case DELETE -> delete(change.file());
                case KEEP -> {}
            }
        }
    }

    private static Change change(Path file, List<String> parts, String after) {
        Path existing = Host.real(file);
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        if (!Files.isWritable(existing)) {
            throw refusal(existing, "is read-only", "Make it writable");
        }
        if (after.isEmpty() && Files.isSymbolicLink(file)) {
            // The link and its target are the user's, however little is in them.
            return new Change(file, Action.UPDATE, parts, file.toString().matches(".*\\.jsonc?") ? "{}\n" : "");
        }
        return new Change(
                file,
                after.isEmpty() ? Action.DELETE : Files.exists(file) ? Action.UPDATE : Action.CREATE,
                parts,
                after);
    }

    private static String read(Path file) throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            return "";
        }
        if (!Files.isRegularFile(file)) {
            throw refusal(file, "is a folder or a broken link", "Mend or remove it");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException _) {
            throw refusal(file, "is not UTF-8 text", "Save it as UTF-8");
        }
    }

    /** Writes through a link, whole or not at all. The user's own settings may come to hold keys, so new ones are private. */
    private void write(Path file, String text) throws IOException {
        Path target = Host.real(file);
        Set<PosixFilePermission> permissions = Files.exists(target)
                ? Files.getPosixFilePermissions(target)
                : PosixFilePermissions.fromString(shared ? "rw-r--r--" : "rw-------");
        Disk.replace(target, text.getBytes(UTF_8));
        Files.setPosixFilePermissions(target, permissions);
    }

    /** Also deletes the folders that this leaves empty, within the client's own. */
    private void delete(Path file) throws IOException {
        Files.delete(file);
        for (Path above = file.getParent();
                above != null
                        && above.startsWith(folder)
                        && !Files.isSymbolicLink(above)
                        && Disk.list(above).isEmpty();
                above = above.getParent()) {
            Files.delete(above);
        }
    }

    static Halt malformed(Path file, String format, JsonProcessingException cause) {
        String line =
                cause.getLocation() == null ? "" : "line " + cause.getLocation().getLineNr() + ": ";
        return refusal(
                file,
                "is not valid " + format + " (" + line
                        + cause.getOriginalMessage().replaceFirst("(?s) \\((start marker|bound as).*", "") + ")",
                "Mend it");
    }

    static Halt refusal(Path file, String trouble, String remedy) {
        return Reason.SETTINGS.halt(file + " " + trouble + ". Nothing was changed. " + remedy + ", then try again.");
    }
}
