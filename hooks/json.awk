# JSON for the hooks, as bytes. A hook's input can hold whole files, so a string is decoded only when it is asked for.

# Reads standard input. RAW gets each scalar under its dotted path, such as "tool_input.checks.0".
function read_json(    text, piece, pieces, i, j, c, depth, path, key, list, scalar) {
    # JSON holds no raw control characters, so they can stand for the two escapes that hide where a string ends.
    RS = "\001"
    getline text
    RS = "\n"
    gsub(/\\\\/, "\001", text)
    gsub(/\\"/, "\002", text)
    pieces = split(text, piece, /"/)
    for (i = 1; i <= pieces; i += 2) {
        for (j = 1; j <= length(piece[i]); j++) {
            c = substr(piece[i], j, 1)
            if (c == "{" || c == "[") {
                path[depth + 1] = depth ? path[depth] key[depth] "." : ""
                list[++depth] = c == "["
                key[depth] = 0
            } else if (c == "," || c == "}" || c == "]") {
                if (scalar != "") RAW[path[depth] key[depth]] = scalar
                scalar = ""
                if (c != ",") depth--
                else if (list[depth]) key[depth]++
            } else if (c !~ /[: \t\r\n]/) {
                scalar = scalar c
            }
        }
        if (i == pieces) break
        if (piece[i + 2] ~ /^[ \t\r\n]*:/) key[depth] = piece[i + 1]
        else RAW[path[depth] key[depth]] = piece[i + 1]
    }
}

function field(path) {
    return path in RAW && RAW[path] != "null" ? decoded(RAW[path]) : ""
}

function decoded(text,    part, parts, i, code) {
    gsub(/\\n/, "\n", text)
    gsub(/\\t/, "\t", text)
    gsub(/\\r/, "\r", text)
    gsub(/\\[bf]/, " ", text)
    gsub(/\\\//, "/", text)
    gsub(/\002/, "\"", text)
    parts = split(text, part, /\\u/)
    for (i = 2; i <= parts; i++) {
        code = hex(part[i])
        if (code >= 55296 && code < 56320 && i < parts) {
            part[i] = ""
            code = 65536 + (code - 55296) * 1024 + hex(part[++i]) - 56320
        }
        part[i] = utf8(code) substr(part[i], 5)
    }
    text = joined(part, 1, parts, "")
    parts = split(text, part, /\001/)
    return joined(part, 1, parts, "\\")
}

# The value of the first four characters.
function hex(text,    i, value) {
    for (i = 1; i <= 4; i++) value = value * 16 + index("123456789abcdef", tolower(substr(text, i, 1)))
    return value
}

function utf8(code,    tail, room) {
    if (code < 128) return code < 9 ? " " : sprintf("%c", code)
    for (room = 64; code >= room; room /= 2) {
        tail = sprintf("%c", 128 + code % 64) tail
        code = int(code / 64)
    }
    return sprintf("%c", 256 - 2 * room + code) tail
}

# By halves, since awk copies a string each time it grows.
function joined(part, from, to, glue,    middle) {
    if (from >= to) return from == to ? part[from] : ""
    middle = int((from + to) / 2)
    return joined(part, from, middle, glue) glue joined(part, middle + 1, to, glue)
}

# Text as a JSON string.
function quoted(text) {
    text = replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"")
    text = replaced(text, "\n", "\\n")
    gsub(/[\001-\037]/, " ", text)
    return "\"" text "\""
}

# Unlike gsub, this treats a backslash alike in every awk.
function replaced(text, old, new,    at, out) {
    while ((at = index(text, old))) {
        out = out substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return out text
}
