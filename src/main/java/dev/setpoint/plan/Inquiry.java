package dev.setpoint.plan;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Understanding.Dimension;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An interview so far, and its arithmetic. A model gives the scores; what follows from them is decided here.
 *
 * @param brownfield whether there is a project already
 */
public record Inquiry(Profile profile, boolean brownfield, List<Round> rounds) {
    /** The first round at which the user may end it. */
    public static final int EARLIEST_EXIT = 3;

    private static final double CLEAR = 0.9;

    /**
     * A depth.
     *
     * @param cap the most questions
     * @param warning the round at which the user is told that it is getting long
     */
    public record Profile(String name, double threshold, int cap, int warning, boolean challenges) {}

    /**
     * One question, with what became of it.
     *
     * @param ambiguity before the answer
     * @param answer empty if the proposal was taken
     */
    public record Round(Dimension dimension, Challenge challenge, double ambiguity, Trace.Open open, String answer) {
        public String said() {
            return open.question()
                    + (answer.isEmpty()
                            ? " No answer, so this is assumed: " + open.proposal()
                            : " (Proposed: " + open.proposal() + ") " + Stop.ANSWERS + answer);
        }
    }

    public enum Challenge {
        NONE(""),
        CONTRARIAN(
                "Ask as a contrarian: take what the goal most takes for granted, and ask what if the opposite held."),
        SIMPLIFIER("Ask as a simplifier: what could be dropped, and what is the least that would still be useful?"),
        ONTOLOGIST("Ask as an ontologist: what is this thing at its core, and which of its parts only serve that?");

        public final String instruction;

        Challenge(String instruction) {
            this.instruction = instruction;
        }
    }

    public Inquiry after(Round round) {
        return new Inquiry(
                profile,
                brownfield,
                Stream.concat(rounds.stream(), Stream.of(round)).toList());
    }

    public List<Dimension> dimensions() {
        return Stream.of(Dimension.values())
                .filter(dimension -> dimension.weight(brownfield) > 0)
                .toList();
    }

    /** Rounded, so that a score which is exactly on the threshold is. */
    public double ambiguity(Understanding seen) {
        double clarity = dimensions().stream()
                .mapToDouble(it -> it.weight(brownfield) * seen.of(it).score())
                .sum();
        return Math.round((1 - clarity) * 10_000) / 10_000.0;
    }

    public Dimension weakest(Understanding seen) {
        return Collections.min(
                dimensions(), Comparator.comparingDouble(it -> seen.of(it).score()));
    }

    public boolean clear(Understanding seen) {
        return ambiguity(seen) <= profile.threshold() || unclear(seen).findAny().isEmpty();
    }

    private Stream<Dimension> unclear(Understanding seen) {
        return dimensions().stream().filter(it -> seen.of(it).score() < CLEAR);
    }

    /** The mode of the next question. Each is used once. */
    public Challenge challenge() {
        int next = rounds.size() + 1;
        List<Double> lately = rounds.stream()
                .skip(Math.max(0, rounds.size() - 3))
                .map(Round::ambiguity)
                .toList();
        boolean stalled = lately.size() == 3 && Collections.max(lately) - Collections.min(lately) < 0.05001;
        return Stream.of(
                        stalled ? Challenge.ONTOLOGIST : Challenge.NONE,
                        next >= 4 ? Challenge.CONTRARIAN : Challenge.NONE,
                        next >= 6 ? Challenge.SIMPLIFIER : Challenge.NONE,
                        next >= 8 && lately.get(2) > 0.30 ? Challenge.ONTOLOGIST : Challenge.NONE)
                .filter(mode -> profile.challenges() && mode != Challenge.NONE)
                .filter(mode -> rounds.stream().noneMatch(round -> round.challenge() == mode))
                .findFirst()
                .orElse(Challenge.NONE);
    }

    public static String figure(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    /** {@code facts} go with the metadata, and {@code guidance} is what the user said outside the rounds. */
    public Spec document(String goal, Understanding seen, Trace trace, List<String> facts, List<String> guidance) {
        Predicate<Round> answered = round -> !round.answer().isEmpty();
        return Spec.titled("Interview", goal)
                .with(
                        "Metadata",
                        Stream.concat(
                                        Stream.of(
                                                "Profile: " + profile.name(),
                                                "Type: " + (brownfield ? "brownfield" : "greenfield"),
                                                "Rounds: " + rounds.size(),
                                                "Ambiguity: " + figure(ambiguity(seen)),
                                                "Threshold: " + figure(profile.threshold())),
                                        facts.stream())
                                .toList())
                .with(
                        "Clarity",
                        "| dimension | score | weight |\n|---|---|---|\n"
                                + dimensions().stream()
                                        .map(it -> "| " + Words.label(it) + " | "
                                                + figure(seen.of(it).score()) + " | "
                                                + figure(it.weight(brownfield)) + " |\n")
                                        .collect(joining()))
                .with("Goal", trace.backed(seen.goals()))
                .with("Constraints", trace.backed(seen.constraints()))
                .with("Non-goals", trace.backed(seen.nonGoals()))
                .with("Acceptance criteria", trace.backed(seen.criteria()))
                .with(
                        "Answers",
                        Stream.concat(rounds.stream().filter(answered).map(Round::said), guidance.stream())
                                .toList())
                .assuming(Stream.of(
                                rounds.stream()
                                        .filter(answered.negate())
                                        .map(round -> round.open().assumed()),
                                unclear(seen)
                                        .map(it -> seen.of(it).open())
                                        .filter(open -> rounds.stream()
                                                .noneMatch(round ->
                                                        round.open().question().equals(open.question())))
                                        .map(Trace.Open::assumed),
                                trace.assumed("", seen.goals()),
                                trace.assumed("", seen.constraints()),
                                trace.assumed("out of scope: ", seen.nonGoals()),
                                trace.assumed("", seen.criteria()),
                                trace.assumed("", seen.context()))
                        .flatMap(some -> some))
                .with("Technical context", trace.backed(seen.context()))
                .with(
                        "Transcript",
                        IntStream.range(0, rounds.size()).mapToObj(this::line).toList());
    }

    private String line(int index) {
        Round round = rounds.get(index);
        return "Round " + (index + 1) + " (" + Words.label(round.dimension())
                + (round.challenge() == Challenge.NONE ? "" : ", " + Words.label(round.challenge()))
                + ", ambiguity " + figure(round.ambiguity()) + "): " + round.said();
    }
}
