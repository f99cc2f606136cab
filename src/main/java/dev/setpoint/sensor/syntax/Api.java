package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one file offers to code outside it. */
final class Api {
    /** The type is empty where none is written. */
    record Parameter(String name, String type, boolean optional, boolean variadic, boolean keywordOnly) {}

    /** @param parameters null if it is no function */
    record Member(
            Source source, Node node, String name, @Nullable List<Parameter> parameters, String type) {
        String signature() {
            String list = parameters == null
                    ? ""
                    : parameters.stream()
                            .map(each -> (each.name() + (each.optional() ? "? " : " ") + each.type()).strip())
                            .collect(Collectors.joining(", ", "(", ") "));
            return "`" + (list + type).strip() + "`";
        }
    }

    final List<Member> members = new ArrayList<>();
    /** Names that the file passes on from elsewhere; {@code *} stands for any. */
    final Set<String> reexports = new HashSet<>();

    final Map<String, String> aliases = new HashMap<>();

    private final Source source;
    private final Language language;
    private final Map<String, List<String>> exportedAs = new HashMap<>();

    Api(Source source) {
        this.source = source;
        this.language = source.language;
        if (language.isScript()) {
            source.root.children.forEach(this::exportList);
        }
        boolean closed = source.root.ofType("package_clause").child(0).text().equals("main");
        if (!closed) {
            source.root.children.forEach(node -> visit(node, "", false));
        }
        exportedAs.values().stream().flatMap(List::stream).forEach(name -> passOn(source.root, name));
    }

    /** {@code export {a as b}}, {@code export default a} and CommonJS export what is declared elsewhere. */
    private void exportList(Node node) {
        Node left = node.child(0).get("left");
        Node right = node.child(0).get("right");
        if (node.is("export_statement")) {
            node.ofType("export_clause")
                    .children
                    .forEach(each -> export(each.child(0), each.last().text()));
            if (node.get("value").exists()) {
                export(node.get("value"), "default");
            } else if (node.has("namespace_export")) {
                passOn(node, node.ofType("namespace_export").last().text());
            } else if (node.has("*")) {
                reexports.add("*");
            }
        } else if (left.compact().equals("module.exports") && right.is("object")) {
            for (Node each : right.children) {
                export(
                        each.is("pair") ? each.last() : each,
                        each.tokens.isEmpty()
                                ? each.text()
                                : each.get("key", "name").text());
            }
        } else if (left.compact().matches("module\\.exports|(module\\.)?exports\\.\\w+")) {
            export(
                    right,
                    left.compact().equals("module.exports")
                            ? "default"
                            : left.last().text());
        }
    }

    private void export(Node value, String name) {
        if (value.tokens.isEmpty()) {
            exportedAs.computeIfAbsent(value.text(), local -> new ArrayList<>()).add(name);
        } else if (!name.isEmpty()) {
            add(value, name, false);
        }
    }

    private void passOn(Node node, String name) {
        reexports.add(name);
        members.add(new Member(source, node, name, null, ""));
    }

    /** With {@code open}, the surroundings make it public: an export, an interface, a trait or an enum. */
    private void visit(Node node, String owner, boolean open) {
        if (node.is("export_statement")) {
            if (node.has("default") && node.get("declaration").exists()) {
                add(node.get("declaration"), "default", false);
            } else {
                visit(node.get("declaration"), owner, true);
            }
        } else if (node.role == Role.IMPORT) {
            imported(node);
        } else if (node.is("impl_item")) {
            if (!node.get("trait").exists()) {
                node.get("body")
                        .children
                        .forEach(each -> visit(each, owner + firstName(node.get("type")) + ".", false));
            }
        } else if (node.role == Role.DECLARATIONS && !node.get("name").exists()) {
            node.children.forEach(child -> visit(child, owner, open || isPublic(node, "", owner)));
        } else if (Set.of("decorated_definition", "expression_statement", "enum_body_declarations")
                .contains(node.type)) {
            node.children.forEach(child -> visit(child, owner, false));
        } else if (language == Language.PYTHON
                && (node.role == Role.IF
                        || node.role == Role.TRY
                        || node.role == Role.BLOCK
                        || node.role == Role.CATCH
                        || node.is("else_clause"))) {
            if (!node.get("condition").text().contains("__main__")) {
                node.children.forEach(child -> visit(child, owner, false));
            }
        } else if (node.role != Role.CALL && node.role != Role.MARK && node.role != Role.LOOP) {
            declaration(node, owner, open);
        }
    }

    private void declaration(Node node, String owner, boolean open) {
        boolean bare = node.is("property_identifier") || node.is("assignment");
        List<Node> names = bare ? List.of(node.is("assignment") ? node.child(0) : node) : node.all("name");
        String receiver = node.get("receiver").exists()
                ? firstName(node.get("receiver").child(0).get("type")) + "."
                : "";
        for (Node identifier : names) {
            String name = identifier.text();
            boolean internal = node.get("right").text().matches("(?s)(\\w+\\.)?(TypeVar|ParamSpec|getLogger)\\(.*")
                    || (language == Language.RUST && name.startsWith("__"));
            if (internal
                    || !identifier.tokens.isEmpty()
                    || (!receiver.isEmpty() && !Character.isUpperCase(receiver.charAt(0)))) {
                continue;
            }
            if (owner.isEmpty()) {
                Objects.requireNonNullElse(exportedAs.remove(name), List.<String>of())
                        .forEach(alias -> add(node, alias, false));
            }
            if ((open
                            && language != Language.GO
                            && language != Language.PYTHON
                            && !node.ofType("modifiers").has("private"))
                    || isPublic(node, name, owner)) {
                add(
                        node,
                        owner + receiver + name,
                        node.is("trait_item")
                                || node.is("enum_item")
                                || node.is("interface_declaration")
                                || node.is("annotation_type_declaration"));
            }
        }
    }

    private boolean isPublic(Node node, String name, String owner) {
        Node modifiers = node.ofType("modifiers");
        return switch (language) {
            case JAVA -> modifiers.has("public") || modifiers.has("protected") || node.is("enum_constant");
            case GO -> !name.isEmpty() && Character.isUpperCase(name.codePointAt(0));
            case RUST -> node.ofType("visibility_modifier").text().equals("pub");
            case PYTHON ->
                !name.startsWith("_")
                        || (!owner.isEmpty() && Set.of("__init__", "__call__").contains(name));
            default ->
                !owner.isEmpty()
                        && !name.startsWith("#")
                        && !name.startsWith("_")
                        && !node.ofType("accessibility_modifier").text().equals("private");
        };
    }

    private void imported(Node node) {
        boolean passes = language == Language.PYTHON || node.has("visibility_modifier");
        if (!passes) {
            return;
        }
        node.identifiers().forEach(reexports::add);
        if (node.compact().contains("*")) {
            reexports.add("*");
        }
        if (source.path.endsWith("__init__.py") && node.get("module_name").is("relative_import")) {
            node.all("name").stream()
                    .map(name -> Words.last(name.text()))
                    .filter(name -> !name.startsWith("_"))
                    .forEach(name -> passOn(node, name));
        } else if (node.ofType("visibility_modifier").text().equals("pub")) {
            node.walk()
                    .filter(each -> each.parent().is("use_list") || each.field.equals("argument"))
                    .filter(each -> each.is("identifier") || each.is("scoped_identifier") || each.is("use_as_clause"))
                    .forEach(each -> passOn(node, Words.last(each.text())));
        }
    }

    private void add(Node node, String name, boolean open) {
        Node function = node.get("value").isFunction() ? node.get("value") : node;
        boolean callable = function.get("parameters", "parameter").exists();
        Node typed = language == Language.JAVA && node.role == Role.BINDING ? node.parent() : function;
        Node type = typed.get("return_type", "result", "type");
        boolean composite = type.is("struct_type") || (type.is("interface_type") && !type.children.isEmpty());
        if (node.is("type_alias") || node.is("type_item") || (node.is("type_spec") && type.is("function_type"))) {
            aliases.put(name, typeName(type));
        } else if (node.is("type_alias_declaration")) {
            aliases.put(name, typeName(node.get("value")));
        }
        String accessor = node.has("set") ? " (setter)" : "";
        members.add(new Member(
                source,
                node,
                name + accessor,
                callable ? parameters(function) : null,
                composite ? "" : typeName(type)));
        Node body = composite
                ? (type.is("struct_type") ? type.child(0) : type)
                : node.get("value").is("object_type") ? node.get("value") : node.get("body");
        if (!function.isFunction()) {
            body.children.forEach(child -> visit(child, name + ".", open));
        }
    }

    private List<Parameter> parameters(Node function) {
        List<Parameter> parameters = new ArrayList<>();
        boolean keywordOnly = false;
        for (Node node : function.parameters()) {
            Node declared = node.parent().is("parameter_declaration") ? node.parent() : node;
            String text = node.text();
            boolean variadic = text.startsWith("*") || text.startsWith("...") || node.has("...");
            if (!node.is("keyword_separator") && !node.is("positional_separator")) {
                boolean optional = variadic
                        || node.is("optional_parameter")
                        || node.get("value", "right").exists();
                String type = node.is("self_parameter")
                        ? node.compact().replaceFirst("^mut", "")
                        : typeName(
                                node.is("spread_parameter")
                                        ? node.child(node.children.size() - 2)
                                        : declared.get("type"));
                parameters.add(new Parameter(
                        firstName(node.get("name").exists() ? node.get("name") : node),
                        type,
                        optional,
                        variadic,
                        keywordOnly));
            }
            keywordOnly |= language == Language.PYTHON && text.startsWith("*");
        }
        return parameters;
    }

    /** A type as callers see it: without annotations, lifetimes, or the names of Go's results. */
    private String typeName(Node type) {
        if (language == Language.PYTHON) {
            return "";
        }
        if (type.is("parameter_list")) {
            return type.children.stream()
                    .flatMap(result ->
                            Collections.nCopies(Math.max(1, result.all("name").size()), typeName(result.get("type")))
                                    .stream())
                    .collect(Collectors.joining(","));
        }
        return type.walk()
                .filter(token -> !(token.field.equals("name") && token.parent().is("parameter_declaration")))
                .filter(token -> token.tokens.isEmpty()
                        && !token.enclosing(at -> at.role == Role.MARK || at.is("lifetime"))
                                .exists())
                .map(Node::text)
                .collect(Collectors.joining())
                .replaceAll("^:\\|?|<>|[;,](?=[}>)])", "")
                .replace('\'', '"')
                .replace(language == Language.GO ? "interface{}" : "\0", "any");
    }

    private static String firstName(Node node) {
        return node.identifiers().findFirst().orElse("");
    }
}
