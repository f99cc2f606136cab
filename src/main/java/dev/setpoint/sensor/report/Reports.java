package dev.setpoint.sensor.report;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Reads a report file of any known format. */
public final class Reports {

    /** A larger file is refused unread. */
    public static final long MAX_BYTES = 256L << 20;

    private Reports() {}

    /** Tells the format from the content. Whatever is wrong with the file comes back as {@link Report.Unreadable}. */
    public static Report read(Path file) {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                return new Report.Unreadable("not a regular file; name the report itself, not a folder or a pipe");
            }
            if (attributes.size() > MAX_BYTES) {
                return new Report.Unreadable("larger than the limit of " + (MAX_BYTES >> 20)
                        + " MB; split the report, or keep the tests' output out of it");
            }
            return Formats.read(ReportFile.at(file));
        } catch (BadReportException e) {
            return new Report.Unreadable(String.valueOf(e.getMessage()));
        } catch (NoSuchFileException _) {
            return new Report.Unreadable("no such file; check that the tool ran, and where it writes its report");
        } catch (AccessDeniedException _) {
            return new Report.Unreadable("permission denied");
        } catch (IOException e) {
            return new Report.Unreadable("cannot be read: " + e.getMessage());
        } catch (OutOfMemoryError _) {
            // A parser holds each attribute or string whole. All that it held is garbage by now.
            return new Report.Unreadable("too large for the Java heap; split the report or raise -Xmx");
        }
    }
}
