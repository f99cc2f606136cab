package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds public names that were removed, or changed so that existing callers break. */
public final class Signatures {
    private static final Pattern NAME = Pattern.compile("(?<![.\\w])\\w+");

    /** Names that are only another spelling of a type. */
    private final Map<String, String> aliases = new HashMap<>();

    private Signatures() {}

    public static List<Remark> broken(List<SourceChange> productFiles) {
        return new Signatures().compare(productFiles);
    }

    private List<Remark> compare(List<SourceChange> productFiles) {
        Map<String, Api> befores = new LinkedHashMap<>();
        Map<String, Api> afters = new HashMap<>();
        for (SourceChange change : productFiles) {
            if (!Objects.equals(change.before(), change.after())) {
                Source.of(change.path(), change.after())
                        .ifPresent(after -> Source.of(change.path(), change.before())
                                .ifPresent(before -> {
                                    befores.put(change.path(), new Api(before));
                                    afters.put(change.path(), new Api(after));
                                }));
            }
        }
        Map<String, List<Api.Member>> offered = afters.values().stream()
                .flatMap(api -> api.members.stream())
                .collect(Collectors.groupingBy(Api.Member::name));
        afters.values().forEach(api -> aliases.putAll(api.aliases));
        List<Remark> remarks = new ArrayList<>();
        befores.forEach((path, before) -> {
            Set<String> reexports = Objects.requireNonNull(afters.get(path)).reexports;
            Set<String> gone = new HashSet<>();
            for (Api.Member old : before.members) {
                String root = old.name().split("\\.", 2)[0];
                boolean passedOn =
                        reexports.contains(root) || (reexports.contains("*") && !before.reexports.contains("*"));
                List<Api.Member> successors = successors(old, offered.getOrDefault(old.name(), List.of()), passedOn);
                boolean ownerStayed = offered.getOrDefault(root, List.of()).stream()
                        .anyMatch(member -> !reexports.contains(root)
                                || !member.source().path.equals(path));
                // Without an override, callers get the inherited method.
                boolean inherited = old.node().ofType("modifiers").identifiers().anyMatch("Override"::equals);
                if (inherited
                        || gone.contains(root)
                        || (successors.isEmpty() && passedOn && !(ownerStayed && !root.equals(old.name())))) {
                    continue;
                }
                if (successors.isEmpty()) {
                    gone.add(old.name());
                    remarks.add(remark("signature-removed", old, "was removed or is no longer public"));
                } else if (successors.stream().noneMatch(now -> serves(old, now))) {
                    remarks.add(remark(
                            "signature-changed",
                            old,
                            "changed from " + old.signature() + " to "
                                    + successors.stream()
                                            .map(Api.Member::signature)
                                            .collect(Collectors.joining(" or "))));
                }
            }
        });
        return remarks.stream().distinct().toList();
    }

    /** The members of that name in the same file, or else in the same package or wherever it is passed on from. */
    private static List<Api.Member> successors(Api.Member old, List<Api.Member> namesakes, boolean passedOn) {
        String path = old.source().path;
        List<Api.Member> here = namesakes.stream()
                .filter(member -> member.source().path.equals(path))
                .toList();
        return !here.isEmpty() || old.name().equals("default")
                ? here
                : namesakes.stream()
                        .filter(member -> passedOn
                                || folder(member.source().path).equals(folder(path))
                                || module(member.source().path).equals(module(path)))
                        .toList();
    }

    /** What a file is imported as, which stays the same when it becomes a folder. */
    private static String module(String path) {
        return path.replaceFirst("(/(__init__|index|mod))?\\.\\w+$", "");
    }

    private static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private boolean serves(Api.Member old, Api.Member now) {
        Language language = old.source().language;
        List<Api.Parameter> was = old.parameters();
        List<Api.Parameter> is = now.parameters();
        if (!fits(now.type(), old.type(), language) && (was == null) == (is == null)) {
            return false;
        }
        if (was == null || is == null) {
            return true;
        }
        if (language == Language.PYTHON) {
            return servesByName(was, is);
        }
        boolean lenient = language == Language.JAVASCRIPT || is.stream().anyMatch(Api.Parameter::variadic);
        for (int at = 0; at < Math.max(was.size(), is.size()); at++) {
            boolean served = at >= is.size()
                    ? lenient
                    : at >= was.size()
                            ? is.get(at).optional()
                            : fits(was.get(at).type(), is.get(at).type(), language)
                                    && (is.get(at).optional() || !was.get(at).optional());
            if (!served) {
                return false;
            }
        }
        return true;
    }

    /** Python's callers may pass any argument by position or by name. */
    private static boolean servesByName(List<Api.Parameter> was, List<Api.Parameter> is) {
        List<String> names = is.stream().map(Api.Parameter::name).toList();
        boolean takesAnything = is.stream().anyMatch(Api.Parameter::variadic);
        for (int at = 0; at < was.size(); at++) {
            Api.Parameter old = was.get(at);
            int now = names.indexOf(old.name());
            boolean served = (now < 0 || old.variadic())
                    ? takesAnything
                    : old.keywordOnly() || (now == at && !is.get(now).keywordOnly());
            if (!served) {
                return false;
            }
        }
        return is.stream()
                .allMatch(now -> now.optional()
                        || was.stream().anyMatch(old -> old.name().equals(now.name()) && !old.optional()));
    }

    /** Whether a value of one type can go where the other is wanted, as far as their spelling tells. */
    private boolean fits(String givenType, String wantedType, Language language) {
        String given = spelledOut(spelledOut(givenType));
        String wanted = spelledOut(spelledOut(wantedType));
        if (!language.isScript()) {
            return given.equals(wanted) || wanted.equals("void");
        }
        return given.isEmpty()
                || Set.of("", "any", "unknown", "void").contains(wanted)
                || List.of(wanted.split("\\|", -1)).containsAll(List.of(given.split("\\|", -1)));
    }

    private String spelledOut(String type) {
        return NAME.matcher(type)
                .replaceAll(name -> Matcher.quoteReplacement(aliases.getOrDefault(name.group(), name.group())));
    }

    private static Remark remark(String kind, Api.Member old, String fate) {
        return new Remark(kind, old.source().path, old.source().line(old.node()), "`" + old.name() + "` " + fate);
    }
}
