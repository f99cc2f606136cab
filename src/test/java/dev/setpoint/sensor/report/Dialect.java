package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.json;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.setpoint.sensor.report.TestCase.Status;
import java.util.List;
import java.util.function.Function;

/** Writes cases in each test format, all in the group "g", to be read back. */
enum Dialect {
    JUNIT {
        @Override
        String write(List<Case> cases) {
            return "<?xml version=\"1.0\"?>\n<testsuite name=\"g\" tests=\"" + cases.size() + "\">\n"
                    + each(
                            cases,
                            "",
                            c -> "<testcase classname=\"g\" name=\"" + c.xml() + "\">"
                                    + c.pick("", "<failure>no</failure>", "<skipped/>") + "</testcase>\n")
                    + "</testsuite>\n";
        }
    },
    TRX {
        @Override
        String write(List<Case> cases) {
            return "<TestRun><Results>\n"
                    + each(
                            cases,
                            "",
                            c -> "<UnitTestResult testId=\"1\" testName=\"g." + c.xml() + "\" outcome=\""
                                    + c.pick("Passed", "Failed", "NotExecuted") + "\"/>\n")
                    + "</Results><TestDefinitions><UnitTest id=\"1\"><TestMethod className=\"g\"/></UnitTest>"
                    + "</TestDefinitions><ResultSummary outcome=\"Completed\"/></TestRun>\n";
        }
    },
    TAP {
        @Override
        String write(List<Case> cases) {
            return "TAP version 14\n1..1\n    1.." + cases.size() + "\n"
                    + each(
                            cases,
                            "",
                            c -> c.pick("    ok - ", "    not ok - ", "    ok - ")
                                    + c.name().replace("\\", "\\\\").replace("#", "\\#") + c.pick("", "", " # SKIP")
                                    + "\n")
                    + "ok 1 - g\n  ---\n  type: 'suite'\n  ...\n";
        }
    },
    GO {
        @Override
        String write(List<Case> cases) {
            var event = json("{'Action':'%s','Package':'g','Test':%s}\n");
            return event.formatted("start", "null")
                    + each(
                            cases,
                            "",
                            c -> event.formatted("run", c.json())
                                    + event.formatted(c.pick("pass", "fail", "skip"), c.json()))
                    + event.formatted("pass", "null");
        }
    },
    JEST {
        @Override
        String write(List<Case> cases) {
            var test = json("{'title':%s,'status':'%s'}");
            return json("{'numTotalTests':%d,'testResults':[{'assertionResults':[%s],'name':'g'}]}\n")
                    .formatted(
                            cases.size(),
                            each(cases, ",\n", c -> test.formatted(c.json(), c.pick("passed", "failed", "skipped"))));
        }
    },
    PLAYWRIGHT {
        @Override
        String write(List<Case> cases) {
            var spec = json("{'title':%s,'tests':[{'expectedStatus':'%s','status':'%s'}]}");
            return json("{'config':{},'suites':[{'title':'g','specs':[%s]}],'errors':[]}\n")
                    .formatted(each(
                            cases,
                            ",\n",
                            c -> spec.formatted(
                                    c.json(),
                                    c.pick("passed", "passed", "skipped"),
                                    c.pick("expected", "unexpected", "skipped"))));
        }
    };

    abstract String write(List<Case> cases);

    private static String each(List<Case> cases, String separator, Function<Case, String> writer) {
        return cases.stream().map(writer).collect(joining(separator));
    }

    record Case(String name, Status status) {

        String pick(String passed, String failed, String skipped) {
            return status.passed() ? passed : status == Status.FAILED ? failed : skipped;
        }

        String xml() {
            return name.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
        }

        String json() {
            return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + '"';
        }
    }
}
