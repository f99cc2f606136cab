package dev.setpoint.sensor.browser;

import java.io.IOException;

/** The app or a page can't be measured. The message names the cause and the fix. */
public final class UnavailableException extends IOException {
    private static final long serialVersionUID = 1;

    private enum Blame {
        APP,
        NO_PAGE,
        MACHINE
    }

    private final Blame blame;

    private UnavailableException(String message, Blame blame) {
        super(message);
        this.blame = blame;
    }

    public static UnavailableException ofApp(String message) {
        return new UnavailableException(message, Blame.APP);
    }

    public static UnavailableException ofMachine(String message) {
        return new UnavailableException(message, Blame.MACHINE);
    }

    static UnavailableException ofMissingPage(String message) {
        return new UnavailableException(message, Blame.NO_PAGE);
    }

    public boolean pageMissing() {
        return blame == Blame.NO_PAGE;
    }

    /** Whether a change to the project could have caused it. A missing browser is nobody's fault. */
    public boolean appsFault() {
        return blame != Blame.MACHINE;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
