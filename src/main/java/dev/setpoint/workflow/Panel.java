package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;

import dev.setpoint.agent.Seat;
import dev.setpoint.brief.Packet;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Piece;
import dev.setpoint.workspace.Crew;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Validation: reviewers who each judge the whole change by themselves, side by side. All must approve. */
record Panel(Context context, Review review, List<String> roles) {
    static final String ARCHITECT = "architecture-reviewer";
    static final String SECURITY = "security-reviewer";

    /** One reviewer's findings and evidence, or why there are none. */
    private record Opinion(Assessment assessment, @Nullable Halt halt) {}

    static Panel of(Course course, List<String> roles) {
        Map<String, Piece> pieces = Map.of(
                ARCHITECT,
                Piece.ARCHITECTURE_REVIEW,
                SECURITY,
                Piece.SECURITY_REVIEW,
                ReviewBrief.CODE,
                Piece.CODE_REVIEW);
        return new Panel(
                course.context,
                course.review,
                roles.stream()
                        .filter(role -> course.context.has(requireNonNull(pieces.get(role))))
                        .toList());
    }

    static Panel ofThree(Course course) {
        return of(course, List.of(ARCHITECT, SECURITY, ReviewBrief.CODE));
    }

    /** The criteria without a check, and the suspicions, are the code reviewer's. */
    Assessment on(Call call, Function<List<String>, Packet> packet, List<Proof.Claim> judged, Assessment assessment)
            throws IOException {
        Assessment blank =
                new Assessment(assessment.tree(), 0, 0, List.of(), List.of(), List.of(), assessment.evidence());
        List<Opinion> opinions = Crew.doAll(
                roles.size(),
                roles.stream()
                        .<Crew.Work<Opinion>>map(role -> () -> {
                            boolean code = role.equals(ReviewBrief.CODE);
                            try {
                                return new Opinion(
                                        opinion(
                                                call.as(call.key() + "/" + role, role),
                                                packet,
                                                code ? judged : List.of(),
                                                code ? blank.suspecting(assessment.suspicions()) : blank),
                                        null);
                            } catch (Halt halt) {
                                return new Opinion(blank, halt);
                            }
                        })
                        .toList());
        List<Finding> objections = opinions.stream()
                .flatMap(opinion -> opinion.assessment.findings().stream())
                .toList();
        // Once one has rejected the tree, it doesn't matter that another had nothing to say of it.
        List<Halt> halts = opinions.stream()
                .map(Opinion::halt)
                .filter(Objects::nonNull)
                .filter(halt -> objections.isEmpty() || halt.stop().reason() != Reason.NO_VERDICT)
                .toList();
        if (!halts.isEmpty()) {
            throw Halt.ofAll(halts);
        }
        return assessment.and(
                objections,
                opinions.stream()
                        .flatMap(opinion -> opinion.assessment.evidence().stream()
                                .skip(blank.evidence().size()))
                        .toList());
    }

    /** An approval is put to the second model, which sees the same brief and not the first one's view. Its absence never blocks. */
    private Assessment opinion(
            Call call, Function<List<String>, Packet> packet, List<Proof.Claim> judged, Assessment blank)
            throws IOException {
        Assessment own = review.of(call, "the " + call.role() + " approves", packet, judged, blank);
        if (!own.findings().isEmpty()
                || !context.has(Piece.CROSS_CHECK)
                || !context.steps().cast().has(Seat.SECOND)) {
            return own;
        }
        String criterion = "a second model agrees with the " + call.role();
        try {
            Assessment second =
                    review.of(call.under(call.key() + "/second").in(Seat.SECOND), criterion, packet, judged, blank);
            return own.and(
                    second.findings(),
                    second.evidence().stream()
                            .filter(row -> row.criterion().equals(criterion))
                            .toList());
        } catch (Halt halt) {
            if (halt.waits().isEmpty() || halt.stop().reason() == Reason.HOST_TURN) {
                throw halt;
            }
            return own.and(
                    List.of(),
                    List.of(new Evidence(
                            criterion,
                            Evidence.Status.NOT_RUN,
                            "it could not be asked (" + Words.label(halt.stop().reason()) + ")",
                            List.of())));
        }
    }

    /** The working tree against the run's base, reported and not mended. */
    void report() throws IOException {
        String tree = context.start();
        if (roles.isEmpty()) {
            throw nobody();
        }
        Call call = Call.of(
                "validation/0/review",
                ReviewBrief.CODE,
                "validation",
                1,
                context.view(tree, context.request().given().base()),
                Remit.of("validation", "every reviewer approves"));
        report(
                context,
                on(
                        call,
                        steers -> context.packet(),
                        List.of(),
                        new Assessment(tree, 1, 1, List.of(), List.of(), List.of(), List.of())));
    }

    static Halt nobody() {
        return Reason.NO_EVIDENCE.halt("Every reviewer is switched off, so nothing was reviewed.");
    }

    static void report(Context context, Assessment judged) {
        context.steps().note("report", new Note.Best(0, judged.brief()));
        if (!judged.findings().isEmpty()) {
            throw Reason.REJECTED.halt(Words.count(judged.findings().size(), "finding") + " must be mended.");
        }
    }
}
