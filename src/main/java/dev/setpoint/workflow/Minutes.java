package dev.setpoint.workflow;

/** Puts what is heard of one step in the journal. */
class Minutes implements Witness {
    private final Steps steps;
    private final String step;

    Minutes(Steps steps, String step) {
        this.steps = steps;
        this.step = step;
    }

    @Override
    public void placed(String worker) {
        note(step + "#placed", new Note.Placed(step, worker));
    }

    @Override
    public void note(String key, Note note) {
        steps.note(key, note);
    }
}
