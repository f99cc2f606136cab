package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Glob;
import dev.setpoint.plan.Spec;
import dev.setpoint.plan.Topic;
import dev.setpoint.settings.Prose;
import dev.setpoint.settings.Setting;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where the snapshot and the specifications are kept, and where earlier ones are found. Reading any of them is a step. */
public final class Documents {
    public static final String SNAPSHOT = "context-snapshot.md";
    static final String INTERVIEW = "interview-spec.md";
    static final String SPEC = "autopilot-spec.md";

    private static final Pattern OMX_SNAPSHOT = Pattern.compile("(.+)-(\\d{8}T\\d{4,6}Z?)\\.md");
    private static final Pattern OMX_INTERVIEW = Pattern.compile("deep-interview-(.+)()\\.md");

    private final Context context;

    Documents(Context context) {
        this.context = context;
    }

    /**
     * @param name and {@code text} are empty if nothing was found
     * @param others those that are about something else
     */
    record Found(String name, String text, List<String> others) {
        static final Found NOTHING = new Found("", "", List.of());

        boolean exists() {
            return !text.isEmpty();
        }
    }

    /** What a run takes for granted, though the user never said it. */
    public static List<String> assumptions(RunState run) throws IOException {
        Path folder = run.folder().path();
        return new Spec(
                        run.agenda().isPresent()
                                ? run.agenda().get().source()
                                : Disk.text(folder.resolve(INTERVIEW)) + "\n" + Disk.text(folder.resolve(SPEC)))
                .assumptions();
    }

    Path path(String name) {
        return folder().resolve(name);
    }

    private Path folder() {
        return context.steps().state().folder().path();
    }

    /** Writes a document once, so that no replay undoes the user's edits. */
    void save(String key, String name, Spec document) throws IOException {
        context.steps().step(key + "/saved", "", Boolean.class, () -> {
            Disk.replace(path(name), (document.text().strip() + "\n").getBytes(UTF_8));
            return true;
        });
    }

    /** One of this run's, as the user has left it. */
    Found edited(String key, String name) throws IOException {
        return find(key, () -> read(path(name)));
    }

    /** The one that the run's predecessor finished. */
    Found inherited(String key, String name) throws IOException {
        String run = context.request().inherited().run();
        return run.isEmpty()
                ? Found.NOTHING
                : find(
                        key + "/inherited",
                        () -> read(folder().resolveSibling(run).resolve(name)));
    }

    Found earlierSnapshot() throws IOException {
        return find("intake/earlier", () -> inCheckout(".omx/context", OMX_SNAPSHOT));
    }

    /** What `setpoint interview` last wrote for this goal, or else oh-my-codex. */
    Found earlierInterview() throws IOException {
        return find("interview/earlier", () -> {
            String file = Disk.text(pointer());
            Found own = file.isEmpty() ? Found.NOTHING : read(Path.of(file));
            return own.exists() ? own : inCheckout(".omx/specs", OMX_INTERVIEW);
        });
    }

    /** Lets later runs with this goal find this run's interview. */
    void publishInterview() throws IOException {
        context.steps().step("interview/published", "", Boolean.class, () -> {
            Disk.replace(pointer(), path(INTERVIEW).toString().getBytes(UTF_8));
            return true;
        });
    }

    private Path pointer() {
        return context.store()
                .checkout()
                .stateIn(context.store().host())
                .resolve("interviews")
                .resolve(Json.hash(new Topic(context.request().goal()).key()));
    }

    private Found find(String key, Crew.Work<Found> search) throws IOException {
        return context.steps().step(key, "", Found.class, search);
    }

    private Found read(Path file) throws IOException {
        return read(file, file.toString());
    }

    private Found read(Path file, String name) throws IOException {
        return Files.isRegularFile(file)
                ? new Found(
                        name,
                        new Secrets(context.store().host().environment()).redact(Prose.read(file, name)),
                        List.of())
                : Found.NOTHING;
    }

    /** The latest that is about the goal, whether or not git ignores it. {@code names} captures a slug and a time. */
    private Found inCheckout(String folder, Pattern names) throws IOException {
        Path root = context.store().checkout().root().toRealPath();
        String goal = context.request().goal();
        Predicate<String> forbidden = Glob.anyOf(context.settings().list(Setting.FORBIDDEN_READ));
        SortedMap<String, String> matching = new TreeMap<>();
        List<String> others = new ArrayList<>();
        for (Path file : Disk.list(root.resolve(folder))) {
            String name = folder + "/" + file.getFileName();
            Matcher parts = names.matcher(file.getFileName().toString());
            // A link could lead to a file that agents may not see.
            if (!parts.matches()
                    || !Files.isRegularFile(file)
                    || !file.toRealPath().equals(file)
                    || forbidden.test(name)
                    || Files.size(file) == 0) {
                continue;
            }
            if (goal.contains(parts.group())
                    || new Topic(goal)
                            .covers(parts.group(1), Files.size(file) > Prose.MOST_BYTES ? "" : Disk.text(file))) {
                matching.put(parts.group(2) + Files.getLastModifiedTime(file).toMillis() + name, name);
            } else {
                others.add(name);
            }
        }
        if (matching.isEmpty()) {
            return new Found("", "", others);
        }
        String latest = requireNonNull(matching.get(matching.lastKey()));
        return read(root.resolve(latest), latest);
    }
}
