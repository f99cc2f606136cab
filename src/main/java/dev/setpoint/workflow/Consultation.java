package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;

import dev.setpoint.brief.SpecBrief;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** The loop in which a role that only reads gives a structured answer, and code observes whether it can be used. */
final class Consultation<T> extends Steered<Reply<T>> {
    private static final int CAP = 3;

    private final Inception inception;
    private final Form<T> form;
    private final List<String> task;
    private final String document;

    /** A role and its answer. {@code field} is one that the answer has, and nothing inside it does. */
    record Form<T>(String role, String field, Class<T> type, Function<T, List<String>> faults) {}

    Consultation(Inception inception, String key, Form<T> form, List<String> task, String document) {
        super(inception.context, key + "/" + form.role(), "expansion");
        this.inception = inception;
        this.form = form;
        this.task = task;
        this.document = document;
    }

    /** {@code said} is what the user has said in this stage. Whatever they add here is added to it. */
    T run(List<String> said) {
        guidance.addAll(said);
        Observation<Reply<T>> end =
                Loop.ofRounds(CAP).run(this, Observation.none(new Reply<T>(null, "", List.of(), null)), 0);
        said.addAll(guidance.subList(said.size(), guidance.size()));
        return requireNonNull(end.state().value());
    }

    @Override
    String expected() {
        return "the " + form.role() + "'s answer is complete";
    }

    @Override
    Observation<Reply<T>> act(int number, Observation<Reply<T>> from, Observation<Reply<T>> last) throws IOException {
        SpecBrief brief = new SpecBrief(
                form.role(),
                inception.packet().guided(guidance),
                task,
                document,
                last.state().text(),
                last.findings());
        Call call = call(key + "/" + number, form.role(), "spec", number, inception.view());
        Reply<T> reply = Reply.of(
                context.steps().turn(call, steers -> brief.render()).answer(), form.role(), form.field(), form.type());
        T value = reply.value();
        return value == null
                ? counted(reply, 0, "no usable answer", reply.faults(), reply.trouble())
                : counted(
                        reply,
                        1,
                        "it fits its schema",
                        form.faults().apply(value).stream().map(Reply::fault).toList(),
                        null);
    }
}
