package dev.setpoint.sensor.browser;

import java.io.IOException;

/** The app or a page can't be measured. The message names the cause and the fix. */
public final class UnavailableException extends IOException {
    private static final long serialVersionUID = 1;

    private final boolean appsFault;

    private UnavailableException(String message, boolean appsFault) {
        super(message);
        this.appsFault = appsFault;
    }

    public static UnavailableException ofApp(String message) {
        return new UnavailableException(message, true);
    }

    public static UnavailableException ofMachine(String message) {
        return new UnavailableException(message, false);
    }

    /** Whether a change to the project could have caused it. A missing browser is nobody's fault. */
    public boolean appsFault() {
        return appsFault;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
