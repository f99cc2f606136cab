# What a shell command plainly says. This stops an agent's honest slips; the measurement catches the rest.

# The command's words with single spaces between them, however it quotes or nests them. Empty if none is ours.
function flattened(command) {
    gsub(/\\\n/, "", command)
    gsub(/["'\\]/, "", command)
    if (!index(command, "setpoint")) return ""
    gsub(/[;&|\n]/, " ; ", command)
    gsub(/[][(){}`, \t\r]+/, " ", command)
    return " " command " "
}

# Whether it runs Setpoint with arguments that start as the expression says: by any path, through Java, or by a variable.
function runs_setpoint(command, arguments) {
    if (command ~ /^ *(grep|rg|echo|git (commit|grep|log)) / && command !~ /[;&|`(\n]/) return 0
    return flattened(tolower(command)) ~ ("([ /=]setpoint(@[^ ]*|[^ /]*[.]jar|[.]cli[.]main)?| [$] ?[a-z0-9_]+) (--(json|lang[= ][^ ]*)? )*" arguments)
}

# Fills "file" with the files that it redirects to, edits in place, copies over, moves or deletes. Returns how many.
function shell_targets(command, file,    line, lines, i, until, simple, simples, j, files) {
    lines = split(command, line, /\n/)
    for (i = 1; i <= lines; i++) {
        if (until != "") {
            if (line[i] ~ ("^\t*" until "$")) until = ""
            continue
        }
        if (match(line[i], /<<-? *["']?[A-Za-z_]+/)) {
            until = substr(line[i], RSTART, RLENGTH)
            gsub(/[^A-Za-z_]/, "", until)
        }
        simples = split(tokens(line[i]), simple, /\002/)
        for (j = 1; j <= simples; j++) files = simple_targets(simple[j], file, files)
    }
    return files
}

# Unquotes a line, with \001 between its words and \002 between its commands.
function tokens(line,    out, token) {
    while (match(line, /^('[^']*'|"([^"\\]|\\.)*"|\\.|>+|[^ \t'"\\;&|()>]+|.)/)) {
        token = substr(line, 1, RLENGTH)
        line = substr(line, RLENGTH + 1)
        if (token ~ /^["']/) token = substr(token, 2, length(token) - 2)
        else if (token ~ /^\\/) token = substr(token, 2)
        else if (token ~ /^>/) token = "\001>\001"
        else if (token ~ /^[ \t]/) token = "\001"
        else if (token ~ /^[;&|()]/) token = "\002"
        out = out token
    }
    return out
}

function simple_targets(simple, file, files,    word, words, i, program, all, last) {
    sub(/^\001+/, "", simple)
    words = split(simple, word, /\001+/)
    program = word[1]
    sub(/.*\//, "", program)
    if (program == "cd") FOLDER = absolute(word[2], FOLDER)
    all = program ~ /^(rm|unlink|mv|tee|truncate)$/ || (program == "git" && word[2] ~ /^(rm|mv)$/) \
        || (program ~ /^(g?sed|perl)$/ && simple ~ /\001(-[a-z]*i|--in-place)/)
    for (i = 1; i <= words; i++) {
        if (word[i] == ">") {
            # Writing out what git holds is how a file is put back.
            if (program != "git") file[++files] = absolute(word[i + 1], FOLDER)
            i++
        } else if (i > 1 && word[i] ~ /^[^-]/) {
            last = absolute(word[i], FOLDER)
            if (all) file[++files] = last
        }
    }
    if (program == "cp" && last != "") file[++files] = last
    return files
}

# A path from the root, with no "." or "..".
function absolute(path, folder,    part, parts, i, out) {
    parts = split(path ~ /^\// ? path : folder "/" path, part, /\//)
    for (i = 1; i <= parts; i++) {
        if (part[i] == "..") sub(/\/[^\/]*$/, "", out)
        else if (part[i] != "" && part[i] != ".") out = out "/" part[i]
    }
    return out
}

function shell_quoted(word) {
    return "'" replaced(word, "'", "'\\''") "'"
}

# An absolute path without links among its folders, as far as they exist.
function real(path,    script, found) {
    script = "p=" shell_quoted(path) "; r=; until cd -P \"$p/\" 2>/dev/null; do r=/${p##*/}$r; p=${p%/*}; done; printf '%s\\n' \"${PWD%/}$r\""
    script | getline found
    close(script)
    return found
}
