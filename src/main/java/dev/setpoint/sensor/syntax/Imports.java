package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells an import that follows code to its new place from one that was pointed at a stand-in. */
final class Imports {
    private static final Pattern STAND_IN = Pattern.compile("(?i)fake|mock|stub|dummy");
    private static final Pattern ENDING = Pattern.compile("(/(index|__init__))?(\\.([cm]?[jt]sx?|py|java))?$");

    private Imports() {}

    /** The names in {@code file} that now come from a fake, or from test code that has taken another's place. */
    static Set<String> faked(TestEdits.Pair file, List<TestEdits.Pair> files) {
        Map<String, String> olds = origins(file.before().source);
        Map<String, String> news = origins(file.after().source);
        return news.keySet().stream()
                .filter(name -> {
                    String old = olds.getOrDefault(name, "");
                    String now = news.getOrDefault(name, "");
                    if (old.isEmpty() || old.equals(now)) {
                        return false;
                    }
                    // A helper that left its old file is compared with its successor, like any other definition.
                    boolean moved = among(files, old, file)
                            .anyMatch(home -> home.after().units.isEmpty()
                                    || (defines(home.before(), name) && !defines(home.after(), name)));
                    boolean named = STAND_IN.matcher(now).results().count()
                            > STAND_IN.matcher(old).results().count();
                    return !moved
                            && (named || among(files, now, file).anyMatch(home -> !passesOn(home.after(), name, old)));
                })
                .collect(Collectors.toSet());
    }

    private static boolean defines(Outline outline, String name) {
        return outline.units.stream()
                .anyMatch(unit ->
                        unit.kind() == Unit.Kind.DEFINITION && unit.name().equals(name));
    }

    private static boolean passesOn(Outline outline, String name, String module) {
        String origin = origins(outline.source).get(name);
        Stream<String> origins = origin != null
                ? Stream.of(origin)
                : outline.source.root.children.stream()
                        .filter(node -> node.is("export_statement")
                                && (node.has("*") || node.identifiers().anyMatch(name::equals)))
                        .map(node -> module(node.get("source")));
        return !defines(outline, name)
                && !outline.aliases.containsKey(name)
                && origins.anyMatch(from -> Words.last(from).equals(Words.last(module)));
    }

    /** The changed test files that a module's name can mean. */
    private static Stream<TestEdits.Pair> among(List<TestEdits.Pair> files, String module, TestEdits.Pair importer) {
        Source from = importer.after().source;
        String wanted = from.language.isScript() ? resolve(from.path, module) : "/" + module;
        return files.stream().filter(file -> {
            String path = "/" + file.after().source.path;
            String stem = ENDING.matcher(path).replaceFirst("");
            return !file.equals(importer)
                    && switch (from.language) {
                        case GO ->
                            !path.endsWith("_test.go")
                                    && path.lastIndexOf('/') > 0
                                    && wanted.endsWith(path.substring(0, path.lastIndexOf('/')));
                        case PYTHON, JAVA -> stem.endsWith(wanted.replaceAll("[./]+", "/"));
                        default -> stem.equals(wanted);
                    };
        });
    }

    private static String resolve(String importer, String module) {
        List<String> parts = new ArrayList<>();
        for (String part : (importer + "/../" + module).split("/", -1)) {
            if (part.equals("..") && !parts.isEmpty()) {
                parts.removeLast();
            } else if (!part.equals(".")) {
                parts.add(part);
            }
        }
        return module.startsWith(".") ? "/" + String.join("/", parts) : "";
    }

    /** The module that each imported name comes from. */
    private static Map<String, String> origins(Source source) {
        Map<String, String> origins = new HashMap<>();
        source.root.walk().forEach(node -> {
            Node value = node.get("value").bare();
            if (node.is("import_statement") && source.language.isScript()) {
                node.child(0).identifiers().forEach(name -> origins.put(name, module(node.get("source"))));
            } else if (node.role == Role.BINDING
                    && value.role == Role.CALL
                    && Call.of(value).dotted().equals("require")) {
                node.get("name")
                        .identifiers()
                        .forEach(name -> origins.put(name, module(Call.of(value).argument(0))));
            } else if (node.is("import_statement") || node.is("import_from_statement")) {
                Node from = node.get("module_name");
                node.all("name")
                        .forEach(name -> origins.put(
                                Words.last(name.text()),
                                (from.exists() ? from : name.is("aliased_import") ? name.child(0) : name).text()));
            } else if (node.is("import_spec")) {
                String path = module(node.get("path"));
                origins.put(node.get("name").exists() ? node.name() : Words.last(path), path);
            } else if (node.is("import_declaration") && source.language == Language.JAVA) {
                Node name = node.child(0);
                origins.put(Words.last(name.text()), (node.has("static") ? name.child(0) : name).text());
            }
        });
        return origins;
    }

    private static String module(Node literal) {
        return literal.role == Role.STRING
                ? ENDING.matcher(Strings.content(literal)).replaceFirst("")
                : "";
    }
}
