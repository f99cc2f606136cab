package dev.setpoint.workflow;

import dev.setpoint.brief.Packet;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Proof;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.workspace.Crew;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Has a reviewer judge what no check can: criteria without one, a change that looks suspicious, or the change as a whole. */
final class Review {
    private static final String GENUINE = "an independent reviewer finds the change genuine";

    private final Context context;

    /** A verdict belongs to the tree and the question that it judged: it is neither carried to another nor asked for twice. */
    private final Map<String, Verdict> verdicts = new ConcurrentHashMap<>();

    Review(Context context) {
        this.context = context;
    }

    /** Takes over the verdicts of a unit that has landed, whose tree may turn out to be the result. */
    void adopt(Review other) {
        verdicts.putAll(other.verdicts);
    }

    /**
     * @param call sees the tree to judge, with the tree before the work as its HEAD
     * @param mandate names the verdict on the change as a whole; empty if only the criteria and suspicions are asked about
     */
    Assessment of(
            Call call,
            String mandate,
            Function<List<String>, Packet> packet,
            List<Proof.Claim> judged,
            Assessment assessment)
            throws IOException {
        List<String> criteria =
                judged.stream().map(Proof.Claim::text).distinct().toList();
        List<String> suspicions = kindsInTurn(assessment.suspicions()).stream()
                .map(remark -> remark.file() + (remark.line() > 0 ? ":" + remark.line() : "") + ": " + remark.message())
                .toList();
        Verdict verdict = once(assessment.tree() + mandate + criteria + suspicions, () -> {
            String diff = context.diff(call.view().head(), assessment.tree());
            String evidence = diff.isEmpty()
                    ? "This unit changed nothing. Approve only if the files meet its criteria already."
                    : String.join("\n", assessment.measured());
            String criterion = !mandate.isEmpty()
                    ? mandate
                    : criteria.isEmpty() ? GENUINE : Words.line(String.join("; ", criteria), 300);
            return Verdict.of(
                    context,
                    call,
                    criterion,
                    criterion.equals(GENUINE) ? suspicions.getFirst() : criterion,
                    steers -> new ReviewBrief(
                                    call.role(), packet.apply(steers), criteria, suspicions, diff, evidence, "")
                            .render());
        });
        return on(
                assessment,
                verdict,
                Stream.concat(Stream.of(mandate).filter(text -> !text.isEmpty()), criteria.stream())
                        .toList(),
                assessment.suspicions());
    }

    /** One of each kind, then a second of each, and so on. A brief has room only for so many, and none may hide another. */
    static List<Remark> kindsInTurn(List<Remark> remarks) {
        Map<String, Integer> seen = new HashMap<>();
        SortedMap<Integer, List<Remark>> turns = new TreeMap<>();
        for (Remark remark : remarks) {
            turns.computeIfAbsent(seen.merge(remark.kind(), 1, Integer::sum), turn -> new ArrayList<>())
                    .add(remark);
        }
        return turns.values().stream().flatMap(List::stream).toList();
    }

    Verdict once(String question, Crew.Work<Verdict> ask) throws IOException {
        Verdict verdict = verdicts.get(question);
        if (verdict == null) {
            verdict = ask.run();
            verdicts.put(question, verdict);
        }
        return verdict;
    }

    /** {@code assessment}, with the verdict's objections and a row of evidence for each thing that it judged. */
    static Assessment on(Assessment assessment, Verdict verdict, List<String> criteria, List<Remark> suspicions) {
        boolean approved = verdict.objections().isEmpty();
        Evidence.Status status = approved ? Evidence.Status.PASSED : Evidence.Status.FAILED;
        String result = (approved ? "approved" : "rejected") + "; judged, not measured"
                + (verdict.selfAttested() ? "; self-attested" : "");
        List<Evidence> rows = new ArrayList<>();
        for (String criterion : criteria) {
            rows.add(new Evidence(
                    Words.line(criterion, 200), status, result, rows.isEmpty() ? verdict.dissent() : List.of()));
        }
        if (!suspicions.isEmpty()) {
            String about =
                    Words.some(suspicions.stream().map(Remark::kind).distinct().toList());
            rows.add(new Evidence(
                    GENUINE,
                    status,
                    result + "; asked about " + about,
                    rows.isEmpty() ? verdict.dissent() : List.of()));
        }
        return assessment.and(verdict.objections(), rows);
    }
}
