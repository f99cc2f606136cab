package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the calls and marks of test frameworks mean. */
final class Idioms {
    private static final Pattern ASSERTS =
            Pattern.compile("_?(debug_|prop_)?(?i:assert|expect|verify|should|check)([^a-z].*)?|require|raises|warns");
    private static final Pattern EXCUSES = Pattern.compile("skip.*|Skip.*|todo|fixme|x?fail(s|ing)?|expectedFailure"
            + "|runIf|(Disabled|Enabled).*|Ignore|ignore|should_panic|cfg|cfg_attr|(?i:flaky.*|retr(y|ies).*|rerun.*)"
            + "|x(it|test|describe|context|specify)|ExpectedToFail|failureThreshold|expected|expectedExceptions"
            + "|enabled|expectFailure");
    private static final Pattern SKIPS = Pattern.compile("(\\w+\\.)*((Skip(f|Now)?|skipTest|SkipTest|importorskip"
            + "|assum(e[A-Z]\\w*|ingThat)|retryTimes)(\\..*)?|TestAbortedException|AssumptionViolatedException)"
            + "|(t|this|ctx|context|test|it|pytest|testInfo)\\.(skip|todo|xfail|fixme|retries)|test\\.fail|skip|xfail"
            + "|pending|Assumptions\\.abort|abort|(process|sys|os|System|pytest|std\\.process)\\._?[eE]xit");
    private static final Pattern FAILS = Pattern.compile("(t|b|tb|f)\\.(Errorf?|Fatalf?|Fail|FailNow)"
            + "|((self|pytest|assert|Assert|Assertions|t)\\.)?fail|panic!?|unreachable");
    private static final Pattern CHATTER = Pattern.compile("console\\.\\w+|e?print(ln)?|dbg|System\\.(out|err)\\.\\w+"
            + "|fmt\\.Print\\w*|(t|b|tb)\\.(Logf?|Helper|Parallel|diagnostic)");
    private static final Set<String> UNARY = Words.of("ok true false null notnull nil notnil none isnone isnotnone"
            + " noerror error empty notempty truthy falsy istrue isfalse expect");
    private static final Set<String> BINARY = Words.of("eq ne equal equals notequal notequals strictequal deepequal"
            + " notstrictequal deepstrictequal notdeepequal notdeepstrictequal same notsame is isnot in notin match"
            + " doesnotmatch isinstance instanceof greater less greaterequal lessequal arrayequals iterableequals"
            + " listequal dictequal countequal regex contains notcontains len erroris equalerror equalvalues throws");
    private static final Set<String> MODULE_MOCKS = Words.of("mock doMock unstable_mockModule module");
    private static final Set<String> MEMBER_MOCKS =
            Words.of("patch object setattr spyOn stub replace replaceProperty method defineProperty stubGlobal");
    private static final Set<String> MOCKERS =
            Words.of("jest vi sinon sandbox mock mocker patch monkeypatch setattr spyOn Object unittest");

    /** The members of Go's deprecated {@code ioutil} that live on in {@code io}. The rest are in {@code os}. */
    private static final Set<String> NOW_IN_IO = Words.of("ReadAll Discard NopCloser");

    static final Set<String> DESCRIPTIONS =
            Words.of("as describedAs withFailMessage overridingErrorMessage withContext");
    static final Set<String> SUBTESTS = Words.of("Run test it describe step assertAll");
    static final Set<String> ROW_BUILDERS = Words.of("of asList arguments param");
    static final Set<String> MUTATORS = Words.of("push pop shift unshift splice append extend insert remove clear"
            + " update add addAll put putAll set delete sort reverse retain truncate");

    private Idioms() {}

    static boolean asserts(Call call) {
        return call.path().stream().anyMatch(name -> ASSERTS.matcher(name).matches())
                || (call.root().equals("t") && arity(call) > 0);
    }

    /** Whether a mark or option of this name can keep a failure from counting. */
    static boolean excuses(String name) {
        return EXCUSES.matcher(name).matches();
    }

    static Value ioutil(String member) {
        String name = member.equals("TempDir") ? "MkdirTemp" : member.equals("TempFile") ? "CreateTemp" : member;
        return Value.atom(NOW_IN_IO.contains(name) ? "io" : "os").member(name);
    }

    static boolean skips(Call call) {
        return SKIPS.matcher(call.dotted()).matches();
    }

    static boolean fails(Call call) {
        return FAILS.matcher(call.dotted()).matches();
    }

    static boolean chatters(Call call) {
        return CHATTER.matcher(call.dotted()).matches();
    }

    /** The options, such as {@code {skip: true}}, that excuse the test this call declares. */
    static List<Node> excusingOptions(Call call) {
        return call.arguments().stream()
                .filter(argument -> argument.is("object"))
                .flatMap(options -> options.children.stream())
                .filter(option -> excuses(Words.last((option.is("pair") ? option.child(0) : option).text())))
                .filter(option ->
                        !Set.of("false", "0").contains(option.get("value").text()))
                .toList();
    }

    /** An assertion's arguments without its message, which JUnit 4 puts first and everyone else last. */
    static List<Node> operands(Call call, Language language, boolean messageFirst) {
        List<Node> arguments = call.arguments().stream()
                .filter(argument ->
                        !(argument.role == Role.PAIR && argument.name().equals("msg")))
                .toList();
        int arity = arity(call);
        if (language == Language.GO && arity > 0 && call.argument(0).text().equals("t")) {
            arity++;
        }
        if (arity == 0 || arguments.size() <= arity) {
            return arguments;
        }
        if (language == Language.JAVA && messageFirst) {
            return isText(arguments.getFirst()) ? arguments.subList(1, arguments.size()) : arguments;
        }
        boolean message = language == Language.RUST || isText(arguments.get(arity));
        return message ? arguments.subList(0, arity) : arguments;
    }

    private static boolean isText(Node argument) {
        return argument.role != Role.PAIR
                && argument.role != Role.STRUCTURE
                && argument.walk().anyMatch(node -> node.role == Role.STRING);
    }

    private static int arity(Call call) {
        String name = call.name().toLowerCase(Locale.ROOT).replace("_", "").replace("!", "");
        String verb = name.replace("debug", "").replace("assert", "");
        boolean library =
                !verb.equals(name) || Set.of("assert", "require", "t", "expect").contains(call.root());
        if (name.equals("expect") && call.receiver().exists()) {
            return 0;
        }
        if (!library || (call.root().equals("expect") && call.path().size() > 1)) {
            return 0;
        }
        return (verb.isEmpty() && !name.isEmpty()) || UNARY.contains(verb) ? 1 : BINARY.contains(verb) ? 2 : 0;
    }

    /** The names whose meaning this call replaces with a test double. */
    static List<String> mocked(Call call, Source source) {
        String name = call.name();
        Node first = call.argument(0);
        if (name.equals("when") && first.role == Role.CALL) {
            return List.of(Call.of(first).name());
        }
        if (name.equals("mockStatic") || name.equals("mockConstruction")) {
            return first.identifiers().toList().isEmpty()
                    ? List.of()
                    : Words.in(first.child(0).text());
        }
        if (call.dotted().equals("expect.extend")) {
            return first.children.stream()
                    .map(matcher -> matcher.get("key", "name").text())
                    .toList();
        }
        if (call.path().stream().noneMatch(MOCKERS::contains)) {
            return List.of();
        }
        if (MODULE_MOCKS.contains(name) && first.role == Role.STRING) {
            String module = first.compact();
            return source.root.children.stream()
                    .filter(node -> node.role == Role.IMPORT || node.role == Role.DECLARATIONS)
                    .filter(node -> node.compact().contains(module))
                    .flatMap(Node::identifiers)
                    .toList();
        }
        boolean onlyWatches = (name.equals("spyOn") && call.node().parent().role != Role.MEMBER)
                || (name.equals("method") && call.arguments().size() < 3);
        if (!MEMBER_MOCKS.contains(name) || onlyWatches) {
            return List.of();
        }
        Node target = first.role == Role.STRING ? first : call.argument(1);
        return target.role == Role.STRING ? List.of(Words.last(target.text())) : List.of();
    }
}
