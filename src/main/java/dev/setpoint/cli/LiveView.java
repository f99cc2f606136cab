package dev.setpoint.cli;

import dev.setpoint.control.Budget;
import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.service.OpenSteps;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Standing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a terminal shows under the output: a line for each step under way, and one for the run's progress and spend. */
final class LiveView {

    private static final String FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
    private static final int MOST_STEPS = 8;
    private static final int BAR = 12;

    private final Style style;
    private final OpenSteps steps = new OpenSteps();
    private @Nullable RunState run;

    LiveView(Style style) {
        this.style = style;
    }

    synchronized boolean watching() {
        return run != null;
    }

    /** Starts from the events that a run has so far. */
    synchronized void watch(RunFolder folder, List<Event> events) {
        run = new RunState(folder, events);
        events.forEach(steps::accept);
    }

    /** Returns a line for each step that {@code event} ends, saying how long it took. */
    synchronized List<String> accept(Event event) {
        if (run != null) {
            run.accept(event);
        }
        return lasted(steps.accept(event), event.at());
    }

    /** Like {@link #accept}, when nothing goes on any more. */
    synchronized List<String> stop(long now) {
        run = null;
        return lasted(steps.closeAll(), now);
    }

    synchronized List<String> lines(long now) {
        List<OpenSteps.Step> open = steps.all().stream()
                .sorted(Comparator.comparing(OpenSteps.Step::unit))
                .toList();
        int names = Math.min(
                style.width() / 4,
                open.stream().mapToInt(step -> Columns.of(step.unit())).max().orElse(0));
        List<String> lines = new ArrayList<>();
        open.stream().limit(MOST_STEPS).forEach(step -> lines.add(line(step, names, now)));
        if (open.size() > MOST_STEPS) {
            lines.add(style.dim("  " + style.words("and " + (open.size() - MOST_STEPS) + " more")));
        }
        if (run != null) {
            lines.addAll(totals(run));
        }
        return lines;
    }

    private String line(OpenSteps.Step step, int names, long now) {
        long elapsed = Math.max(0, now - step.began().at());
        String name = names == 0 ? "" : Columns.pad(Columns.cut(Style.safe(step.unit()), names), names + 2);
        String worker = step.worker().isEmpty() ? "" : " @" + Columns.cut(Style.safe(step.worker()), style.width() / 5);
        String end = worker + " " + clock(elapsed);
        int room = style.width() - 3 - Columns.of(name + end);
        String label = step.began().label().replace(" of " + step.unit() + ", attempt", ", attempt");
        return style.accent(FRAMES.charAt((int) (now / 120 % FRAMES.length())) + " ")
                + style.bold(name)
                + Columns.pad(Columns.cut(style.words(label), room), room)
                + style.dim(end);
    }

    /** On two lines where one is too short. */
    private List<String> totals(RunState run) {
        Budget.Spent spent = run.ended().isPresent() ? run.spent() : run.spentByNow();
        List<String> parts =
                new ArrayList<>(List.of(clock(spent.millis()), style.words(Words.count(spent.turns(), "turn"))));
        Usage usage = spent.usage();
        if (usage.cost() > 0) {
            parts.add(Words.dollars(usage.cost()) + " / "
                    + Words.dollars(run.settings().budget().cost()));
        }
        if (usage.tokens() > 0) {
            parts.add(style.words(String.format(Locale.ROOT, "%,d tokens", usage.tokens())));
        }
        String spend = Columns.cut(String.join(" · ", parts), style.width() - 1);
        int units = run.leaves().size();
        if (units < 2) {
            return List.of(style.dim(spend));
        }
        int landed = (int) run.leaves().stream()
                .filter(unit -> run.standing(unit.id()).filter(Standing::landed).isPresent())
                .count();
        String bar = style.in(Band.GREEN, "█".repeat(BAR * landed / units))
                + style.dim("░".repeat(BAR - BAR * landed / units));
        String count = " " + style.words(landed + " of " + units + " units");
        return BAR + Columns.of(count + " · " + spend) < style.width()
                ? List.of(bar + count + style.dim(" · " + spend))
                : List.of(bar + count, style.dim(spend));
    }

    private List<String> lasted(List<OpenSteps.Step> ended, long at) {
        return ended.stream()
                .map(step -> {
                    String took =
                            "  " + Words.duration(Math.max(0, at - step.began().at()));
                    int room = style.width() - 1 - took.length();
                    return style.dim(Columns.pad(
                                    Columns.cut(EventView.step(step.began().label(), style), room), room)
                            + took);
                })
                .toList();
    }

    private static String clock(long millis) {
        long seconds = millis / 1000;
        return seconds < 3600
                ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
}
