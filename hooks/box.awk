# The control signal's double-line box, as cli.Style draws it.

function box_top(title) {
    title = "═ " shortened(title, 66) " "
    return "╔" title repeated("═", 74 - columns(title)) "╗\n"
}

function box_row(label, text,    out, line, cut) {
    do {
        line = fitting(text, 60)
        if (line != text && substr(text, length(line) + 1, 1) != " " && (cut = match(line, / [^ ]*$/)) > 30) line = substr(line, 1, cut - 1)
        text = substr(text, length(line) + 1)
        sub(/^ /, "", text)
        out = out "║ " padded(label, 12) padded(line, 60) " ║\n"
        label = ""
    } while (text != "")
    return out
}

function box_bottom() {
    return "╚" repeated("═", 74) "╝"
}

# One line of at most this many columns, which can't command a terminal.
function shortened(text, room) {
    text = substr(text, 1, 8 * room)
    gsub(/[\001-\040\177]+/, " ", text)
    return columns(text) <= room ? text : fitting(text, room - 1) "…"
}

# The whole characters at the start that fit.
function fitting(text, room,    i) {
    for (i = 1; i <= length(text); i++) {
        if ((room -= columns(substr(text, i, 1))) < 0) break
    }
    return substr(text, 1, i - 1)
}

# Of UTF-8 bytes: those that continue a character take none, and those that start a Chinese one or an emoji take two.
function columns(text) {
    gsub(/[\200-\277]/, "", text)
    gsub(/[\343-\355\360]/, "..", text)
    return length(text)
}

function padded(text, room) {
    return text repeated(" ", room - columns(text))
}

function repeated(text, times,    out) {
    while (times-- > 0) out = out text
    return out
}
