package dev.setpoint.sensor.report;

import java.io.IOException;

/** Content that no reader can trust. The message is written for the user. */
final class BadReportException extends IOException {
    private static final long serialVersionUID = 1;

    BadReportException(String why) {
        super(why);
    }

    static BadReportException malformed(String syntax, int line, String detail) {
        return new BadReportException("malformed " + syntax + (line > 0 ? " at line " + line : "") + " (" + detail
                + "); if the tool was stopped while writing it, run it again");
    }

    static BadReportException foreign(String what) {
        return new BadReportException(what + " is not a known report; expected JUnit XML, TAP, TRX, go test, Jest,"
                + " Vitest or Playwright JSON, SARIF, Checkstyle XML, ESLint JSON, LCOV, Cobertura or JaCoCo");
    }
}
