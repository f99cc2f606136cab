package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Seat;
import dev.setpoint.brief.Template;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.audit.Rig;
import dev.setpoint.sensor.browser.App;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.Controls;
import dev.setpoint.sensor.browser.Recipe;
import dev.setpoint.sensor.browser.UnavailableException;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * The running app and a browser, for one turn. Both stay outside the agent's sandbox: its {@code browser} command leaves a file in
 * a folder that it may write, and the reply comes in one that it may only read. So what is recorded is what really happened.
 */
final class Tour implements AutoCloseable {
    private static final int LONGEST_ASK = 20_000;
    private static final int MOST_ACTIONS = 300;

    private final Witness witness;
    private final String key;
    private final Path record;
    private final App app;
    private final Browser browser;
    private final Controls controls;
    private final Set<Path> answered = new HashSet<>();
    private volatile boolean over;

    private Tour(Witness witness, String key, Path record, App app, Browser browser) throws IOException {
        this.witness = witness;
        this.key = key;
        this.record = record;
        this.app = app;
        this.browser = browser;
        this.controls = new Controls(browser);
    }

    /** Halts, with the fix, if there is no browser or no agent to give it to. */
    static void requireBrowser(Context context) {
        if (context.steps()
                .cast()
                .of(Assignment.EVALUATOR, Seat.of(Assignment.EVALUATOR))
                .isEmpty()) {
            throw unhosted();
        }
        try {
            if (!context.settings().onWorkers()) {
                Browser.find(context.store().host(), context.settings().rig().browser());
            }
        } catch (UnavailableException e) {
            throw unverified(e.getMessage());
        }
    }

    static Halt unhosted() {
        return unverified(
                "It must run by itself, and not as a helper of your agent. Set `host_reviewer`, or use `setpoint run`.");
    }

    static Halt unverified(String cause) {
        return Reason.NO_EVIDENCE.halt("The evaluator can't use the app, so nothing is verified. " + cause);
    }

    static Tour to(Errand.Turn call, Pool pool, Rig rig, Path evidence, Witness witness) throws IOException {
        Path record = evidence.resolve("browser").resolve(call.key().replaceAll("[^\\w-]+", "-"));
        String tree = call.view().tree();
        Recipe recipe = rig.recipe(new Project(pool.store(), tree), "").orElseThrow();
        App app = null;
        Browser browser = null;
        try {
            app = App.start(pool, tree, recipe, rig.patience(), record.resolve("app.log"));
            browser = Browser.open(pool.store().host(), app.address(), rig.browser(), pool::cancelled);
            return new Tour(witness, call.key(), record, app, browser);
        } catch (IOException | RuntimeException e) {
            try (App unusedApp = app;
                    Browser unusedBrowser = browser) {
                if (e instanceof UnavailableException cause) {
                    throw unverified(cause.getMessage());
                }
                throw e;
            }
        }
    }

    /** Serves the commands of the agent that works in {@code workspace}. An answer with no action behind it is void. */
    Answer during(Workspace workspace, Crew.Work<Answer> turn) throws IOException {
        Path asks = Files.createDirectories(workspace.scratch().resolve("tmp/browser"));
        Path replies = Files.createDirectories(workspace.notes().resolve("browser"));
        Path command = workspace.notes().resolve("bin/browser");
        Disk.write(
                command,
                Template.resource("browser/browser.sh")
                        .replace("=REPLIES\n", "=" + Shell.quote(replies.toString()) + "\n")
                        .replace("=ASKS\n", "=" + Shell.quote(asks.toString()) + "\n"));
        Files.setPosixFilePermissions(command, PosixFilePermissions.fromString("rwx------"));
        try (Crew crew = new Crew(1)) {
            CompletableFuture<Controls> serving =
                    crew.start(() -> serve(asks, replies, workspace.pool().secrets()));
            Answer said;
            try {
                said = turn.run();
            } finally {
                over = true;
            }
            Controls used = Crew.first(List.of(serving));
            boolean approves = Reply.objects(said.text(), "verdict").stream()
                    .anyMatch(answer -> answer.path("verdict").asText().strip().equalsIgnoreCase("approve"));
            if ((used.looked() && !(approves && used.untried()))
                    || said.ending() != Answer.Ending.DONE
                    || said.trouble().isPresent()) {
                return said;
            }
            String refusal = "The evaluator "
                    + (used.looked() ? "tried none of the page's controls" : "did nothing in the browser")
                    + ", so its verdict is refused.";
            witness.note(key + "/refused", new Note.Notice(refusal));
            return new Answer(Answer.Ending.CRASHED, refusal, said.usage());
        }
    }

    /** Returns the controls, as they were left. */
    private Controls serve(Path asks, Path replies, Secrets secrets) throws IOException {
        try {
            while (!over) {
                for (Path ask : Disk.list(asks)) {
                    if (ask.toString().endsWith(".ask")
                            && Files.isRegularFile(ask, LinkOption.NOFOLLOW_LINKS)
                            && answered.add(ask)) {
                        Controls.Outcome outcome = answer(ask, replies, secrets);
                        Disk.replace(
                                replies.resolve(ask.getFileName()),
                                ((outcome.done() ? "ok\n" : "failed\n") + secrets.redact(outcome.text()) + "\n")
                                        .getBytes(UTF_8));
                    }
                }
                LockSupport.parkNanos(20_000_000);
            }
            return controls;
        } finally {
            // No command may wait for a reply that will never come.
            Disk.write(replies.resolve("closed"), "");
        }
    }

    private Controls.Outcome answer(Path ask, Path replies, Secrets secrets) throws IOException {
        if (answered.size() > MOST_ACTIONS || Files.size(ask) > LONGEST_ASK) {
            return new Controls.Outcome(
                    false, "A turn has at most " + MOST_ACTIONS + " commands, of " + LONGEST_ASK + " bytes each.");
        }
        List<String> words;
        try (InputStream in = Files.newInputStream(ask, LinkOption.NOFOLLOW_LINKS)) {
            words = List.of(new String(in.readNBytes(LONGEST_ASK), UTF_8)
                    .replaceFirst("\\x00\\z", "")
                    .split("\0", -1));
        }
        Path picture = replies.resolve(answered.size() + ".png");
        Controls.Outcome outcome = controls.perform(words, picture);
        String line = words.stream().map(Shell::quote).collect(joining(" "));
        Disk.write(record.resolve(answered.size() + ".txt"), secrets.redact(line + "\n\n" + outcome.text() + "\n"));
        if (Files.exists(picture)) {
            Path kept = Files.copy(picture, record.resolve(picture.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            line += " " + kept;
        }
        witness.note(
                key + "/browser-" + answered.size(),
                new Note.Notice("In the browser: " + Words.line(line, 400) + (outcome.done() ? "" : " (failed)")));
        return outcome;
    }

    @Override
    public void close() throws IOException {
        try (app) {
            browser.close();
        }
    }
}
