package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads literal lists, records and tables into values whose cells can be picked out again. */
record Literals(Expressions expressions, Reading reading) {
    private static final Pattern CSV_CELL = Pattern.compile("\\s*(?:'([^']*)'|\"([^\"]*)\"|([^,]*?))\\s*(?:,|$)");

    static String label(Node pair) {
        Node key = pair.child(0).bare();
        return key.role == Role.STRING ? Strings.content(key) : key.compact();
    }

    /** The type is Go's, which names the columns of rows that are written without labels. */
    Value collection(Node node, Node type) {
        Node shape = reading.resolveType(type);
        List<String> columns = shape.child(0).children.stream()
                .flatMap(field -> field.all("name").stream())
                .map(Node::text)
                .toList();
        List<Value.Cell> cells = new ArrayList<>();
        boolean spreads = false;
        boolean table = expressions.rows.isReading();
        for (Node element : node.children) {
            boolean spread = element.type.contains("spread") || element.type.contains("splat");
            List<Value.Cell> included =
                    spread && table ? expressions.rows.of(element.child(0)).cells() : null;
            if (included != null) {
                cells.addAll(included);
                continue;
            }
            boolean paired = element.role == Role.PAIR;
            Node content = (paired ? element.last() : element).bare();
            String label = paired
                    ? label(element)
                    : element.type.startsWith("shorthand_")
                            ? element.text()
                            : shape.is("struct_type") && cells.size() < columns.size() ? columns.get(cells.size()) : "";
            Value value = content.is("literal_value")
                    ? collection(content, shape.get("element", "value"))
                    : expressions.value(content);
            cells.add(new Value.Cell(label, value));
            spreads |= spread;
        }
        Value value = Value.collection(node.is("expression_list") ? "tuple" : node.type, cells);
        return spreads ? value.and("spread") : value;
    }

    /** Jest's table in a template literal: a heading, then one substitution for each cell. */
    Value taggedTable(Node template) {
        List<String> columns = Words.in(Strings.pieces(template).getFirst());
        List<Node> holes = Strings.holes(template);
        List<Value> rows = new ArrayList<>();
        for (int from = 0; !columns.isEmpty() && from + columns.size() <= holes.size(); from += columns.size()) {
            List<Value.Cell> cells = new ArrayList<>();
            for (String column : columns) {
                cells.add(new Value.Cell(
                        column, expressions.value(holes.get(from + cells.size()).child(0))));
            }
            rows.add(Value.collection("object", cells));
        }
        return Value.row(rows);
    }

    /** A line of JUnit's CSV, read as the literals that the parameters' types call for. */
    static Value csvRow(String line, String delimiter, List<Node> parameters) {
        Matcher cell = CSV_CELL.matcher(
                line.replace(",", delimiter.equals(",") ? "," : "\0").replace(delimiter, ","));
        List<Value> cells = new ArrayList<>();
        while (cells.size() < parameters.size() && cell.find()) {
            String text = cell.group(cell.group(1) != null ? 1 : cell.group(2) != null ? 2 : 3)
                    .replace('\0', ',');
            boolean string = parameters.get(cells.size()).get("type").text().equals("String");
            boolean blank = text.isEmpty() && cell.group(3) != null;
            cells.add(blank ? Value.atom("null") : string ? Value.string(text) : Value.atom(text));
        }
        return Value.row(cells);
    }
}
