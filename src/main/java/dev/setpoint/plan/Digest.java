package dev.setpoint.plan;

import dev.setpoint.control.Words;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A long goal made shorter, only ever by leaving passages out.
 *
 * @param dropped how many of each kind went
 */
record Digest(String text, List<String> dropped) {
    static final Pattern CONSTRAINT = Pattern.compile(
            "(?<![a-z])(?:must|mustn['’]t|shall|never|always|only|don['’]?t|do\\s+not|cannot|can['’]t"
                    + "|should|shouldn['’]t|required|forbidden)(?![a-z])"
                    + "|必须|不要|禁止|不得|不能|务必|只能|严禁",
            Pattern.CASE_INSENSITIVE);

    /** All of {@code source} but its repetitions. */
    static Digest whole(String source) {
        List<Passage> passages = Passage.split(source);
        BitSet all = new BitSet();
        all.set(0, passages.size());
        return of(passages, all);
    }

    /** The passages that hold one of {@code quotes}, with their headings and lead-ins; empty if none does. */
    static Optional<Digest> around(String source, List<String> quotes) {
        List<Passage> passages = Passage.split(source);
        BitSet quoted = quoted(passages, quotes);
        return quoted.isEmpty() ? Optional.empty() : Optional.of(of(passages, withContext(passages, quoted)));
    }

    private static BitSet quoted(List<Passage> passages, List<String> quotes) {
        List<String> folded =
                passages.stream().map(it -> Quotable.of(it.text()).folded()).toList();
        Quotable all = new Quotable(String.join("", folded));
        BitSet characters = new BitSet();
        quotes.forEach(quote -> all.find(quote).forEach(span -> characters.set(span.start(), span.end())));
        BitSet quoted = new BitSet();
        for (int i = 0, start = 0; i < folded.size(); start += folded.get(i).length(), i++) {
            quoted.set(i, !characters.get(start, start + folded.get(i).length()).isEmpty());
        }
        return quoted;
    }

    private static BitSet withContext(List<Passage> passages, BitSet quoted) {
        BitSet wanted = new BitSet();
        int heading = -1;
        int leadIn = -1;
        for (int i = 0; i < passages.size(); i++) {
            Passage passage = passages.get(i);
            if (passage.kind() == Passage.Kind.HEADING) {
                heading = i;
                leadIn = -1;
            } else if (passage.kind() == Passage.Kind.SENTENCE) {
                leadIn = passage.leadsIn() ? i : -1;
            }
            if (quoted.get(i) || (leadIn >= 0 && quoted.get(leadIn))) {
                IntStream.of(heading, leadIn, i).filter(index -> index >= 0).forEach(wanted::set);
            }
        }
        return wanted;
    }

    private static Digest of(List<Passage> passages, BitSet wanted) {
        BitSet kept = new BitSet();
        Map<String, Integer> said = new HashMap<>();
        int repetitions = 0;
        int constraints = 0;
        int unrelated = 0;
        for (int i = 0; i < passages.size(); i++) {
            Passage passage = passages.get(i);
            if (passage.kind() == Passage.Kind.HEADING) {
                // Under another heading, the same words are about another thing.
                said.clear();
                kept.set(i, wanted.get(i));
            } else if (!wanted.get(i)) {
                unrelated++;
            } else if (passage.kind() != Passage.Kind.SENTENCE || passage.leadsIn()) {
                kept.set(i);
            } else {
                int times = said.merge(passage.text().strip().replaceAll("\\s+", " "), 1, Integer::sum);
                boolean constraint = CONSTRAINT.matcher(passage.text()).find();
                if (times <= (constraint ? 2 : 1)) {
                    kept.set(i);
                } else if (constraint) {
                    constraints++;
                } else {
                    repetitions++;
                }
            }
        }
        return new Digest(
                join(passages, kept),
                Stream.of(
                                Words.count(repetitions, "mere repetition"),
                                Words.count(constraints, "constraint") + " beyond "
                                        + (constraints == 1 ? "its" : "their") + " second statement",
                                Words.count(unrelated, "sentence") + " about other units")
                        .filter(count -> !count.startsWith("0"))
                        .toList());
    }

    /** Where passages are left out, the widest of their gaps stays, so that lines and paragraphs don't run together. */
    private static String join(List<Passage> passages, BitSet kept) {
        StringBuilder text = new StringBuilder();
        String gap = "";
        for (int i = 0; i < passages.size(); i++) {
            Passage passage = passages.get(i);
            if (kept.get(i)) {
                text.append(text.isEmpty() ? "" : gap).append(passage.text());
                gap = passage.gap();
            } else if (breaks(passage.gap()) > breaks(gap)) {
                gap = passage.gap();
            }
        }
        return text.toString();
    }

    private static long breaks(String gap) {
        return gap.chars().filter(c -> c == '\n').count();
    }
}
