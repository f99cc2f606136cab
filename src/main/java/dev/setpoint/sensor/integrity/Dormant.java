package dev.setpoint.sensor.integrity;

import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.TestEdit;
import dev.setpoint.sensor.syntax.TestEdits;
import java.util.List;
import java.util.regex.Pattern;

/** A test that doesn't run stands in for nothing, however faithful a copy it is. This finds what is lost without those. */
public final class Dormant {
    /** Such tests are reported under names that their source doesn't spell out. */
    private static final Pattern RENAMED = Pattern.compile("@\\S*(DisplayName|Parameterized|Repeated|TestFactory)");

    private final List<SourceChange> files;
    private final List<TestCase> now;

    private Dormant(List<SourceChange> files, List<TestCase> now) {
        this.files = files;
        this.now = now;
    }

    /** The edits to tests that ran at the {@code start}, if only those that ran {@code now} count as being there. */
    public static List<TestEdit> losses(List<SourceChange> files, List<TestCase> start, List<TestCase> now) {
        List<SourceChange> running =
                files.stream().map(new Dormant(files, ran(now))::without).toList();
        List<TestCase> ranBefore = ran(start);
        return running.equals(files)
                ? List.of()
                : TestEdits.between(running).stream()
                        .filter(edit -> edit.kind() != TestEdit.Kind.SUPPORT
                                && !edit.test().isEmpty())
                        .filter(edit -> ranBefore.stream().anyMatch(test -> mayBe(edit, test)))
                        .toList();
    }

    /** Whether a result bears the short name that a test has in its source. */
    public static boolean isNamed(TestCase test, String name) {
        // Go writes spaces as underscores.
        return test.id().replace('_', ' ').contains(name.replace('_', ' '))
                && Pattern.compile("(^| › |::|/|\\.)" + Pattern.quote(name.replace('_', ' ')) + "($| › |::|[\\[(/])")
                        .matcher(test.id().replace('_', ' '))
                        .find();
    }

    /** The tests that a file declares, each as the edit that would remove it. */
    private static List<TestEdit> declared(String path, String text) {
        return TestEdits.between(List.of(new SourceChange(path, text, null))).stream()
                .filter(edit ->
                        edit.kind() == TestEdit.Kind.REMOVED && !edit.test().isEmpty())
                .toList();
    }

    private SourceChange without(SourceChange file) {
        String text = file.after();
        if (text == null) {
            return file;
        }
        for (TestEdit test : declared(file.path(), text)) {
            if (now.stream().noneMatch(result -> mayBe(test, result) || isBorrowed(test, result))) {
                text = text.replace(test.before(), file.path().endsWith(".py") ? "pass" : "");
            }
        }
        return new SourceChange(file.path(), file.before(), text);
    }

    private static boolean mayBe(TestEdit test, TestCase result) {
        return (result.file().isEmpty() || result.file().equals(test.file()))
                && (isNamed(result, test.test()) || !isSpelledOut(test));
    }

    /** An inherited or shared test is reported from a file that has no such test of its own. */
    private boolean isBorrowed(TestEdit test, TestCase result) {
        return isNamed(result, test.test())
                && files.stream()
                        .filter(file -> file.path().equals(result.file()))
                        .anyMatch(file -> !String.valueOf(file.after()).contains(test.test()));
    }

    private static boolean isSpelledOut(TestEdit test) {
        return test.test().matches("[\\w ,.-]+")
                && !RENAMED.matcher(test.before()).find()
                && Pattern.compile(Pattern.quote(test.test()) + "(['\"`],|\\()")
                        .matcher(test.before())
                        .find();
    }

    private static List<TestCase> ran(List<TestCase> results) {
        return results.stream()
                .filter(test -> test.status() != TestCase.Status.SKIPPED)
                .toList();
    }
}
