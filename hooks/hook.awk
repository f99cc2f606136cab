# Answers one hook event of Claude Code, Codex or Gemini CLI, from the file that a run keeps while a step is the host's.
# STEP is that file's path, RUN its values, and LOCKED and WRITES its lists. docs/host.md describes the behaviour.

BEGIN {
    GREENS_BEFORE_ONE_LINE = 3
    MOST_REFUSALS = 3
    # The commands that start a run or go on with one.
    DRIVES = "(run|interview|plan|qa|review|next|submit|resume|steer|answer|reject)"

    read_json()
    EVENT = field("hook_event_name")
    TOOL = field("tool_name")
    SESSION = field("session_id")
    if (TOOL ~ /^(Bash|run_shell_command)$/) COMMAND = field("tool_input.command")
    if (match(TOOL, /.*setpoint_+/)) OUR_TOOL = substr(TOOL, RSTART + RLENGTH)

    if (EVENT ~ /^(PreToolUse|BeforeTool)$/) before_tool()
    else if (!find_step()) exit
    else if (EVENT ~ /^(PostToolUse|PostToolUseFailure|AfterTool)$/) after_tool()
    else if (!ours()) exit
    else if (EVENT == "SubagentStart") subagent_start()
    else if (EVENT ~ /^(Stop|AfterAgent)$/) stop()
}

function before_tool(    i, file, files, path, test) {
    # A run that waits for approval has no step, so this is refused with or without one.
    guard_approval(COMMAND)
    for (i = 0; ("tool_input.checks." i) in RAW; i++) guard_approval(field("tool_input.checks." i))
    if (OUR_TOOL == "start" && field("permission_mode") == "plan") {
        refuse("This session is in Plan Mode. Give the goal to Setpoint's plan tool instead.")
    }
    if (!find_step()) return
    files = COMMAND != "" ? shell_targets(COMMAND, file) : edited(file)
    for (i = 1; i <= files; i++) {
        if ((path = relative(file[i])) == "") continue
        for (test in LOCKED) {
            if (within(test, path)) {
                refuse(test " is locked by Setpoint run " RUN["run"] ". Change the code, not this test. If the test itself" \
                    " is wrong, say why in your answer. If the user has dropped that run, `setpoint cancel` lifts the lock.")
            }
        }
        if (RUN["readonly"] == "true" && COMMAND == "" && ours()) {
            refuse("The " RUN["role"] " only reads, so " path " stays as it is. Submit this step's answer first.")
        }
    }
}

function guard_approval(command) {
    if (runs_setpoint(command, "(approve[ <>]|" DRIVES " [^;]*--allow-test-changes)")) {
        refuse("Only the user can approve a changed test. Show them the old expectation beside the new one, ask them to run" \
            " `setpoint approve` in their own terminal, and end your turn.")
    }
    if (runs_setpoint(command, "ui[ <>]")) {
        refuse("The dashboard's address can approve changed tests, so only the user may have it. Ask them to run" \
            " `setpoint ui` in their own terminal.")
    }
    if (runs_setpoint(command, DRIVES " [^;]*--(switch-off|second-model|role)")) {
        refuse("Only the user can switch off a review or choose who sees the code, in their own terminal or their settings." \
            " Leave out --switch-off, --second-model and --role.")
    }
}

function after_tool(    file, files, i, path, paths, worst, status, call, calls, greens, step, signal) {
    if (OUR_TOOL ~ /^(start|plan|next|submit|steer|answer|resume)$/ || runs_setpoint(COMMAND, DRIVES " ")) {
        save(STEP "-session", RUN["run"] " " SESSION)
        return
    }
    files = edited(file)
    if (!ours() || (COMMAND == "" && !files) || runs_setpoint(COMMAND, "[a-z]+ ")) return

    status = call_status()
    BAND = "GREEN"; DELTA = "0.00 functional"; CORRECTION = "none"
    OBSERVED = status == "ok" ? "it succeeded" : "it ran; its exit status was not reported"
    # Running a failing test is how work starts, so one failed call is no reason to stop.
    if (status == "failed") deviate("YELLOW", "0.00 functional", "it failed", "read the error before the next call")
    for (i = 1; i <= files; i++) {
        path = relative(file[i])
        if (i <= 8) paths = paths (i > 1 ? ", " : "") (path == "" ? file[i] : path)
        if (status != "failed" && judge_write(file[i], path)) worst = path == "" ? file[i] : path
        else if (i == 1) worst = path
    }
    call = shortened(files ? "write " paths : "run " COMMAND, 160)
    gsub(/[\t\n]/, " ", worst)
    printf "%s\t%s\t%s\n", (status == "failed" ? "failed" : "ok"), worst, call (status == "" ? " (exit status unknown)" : "") >> (STEP ".calls")
    close(STEP ".calls")

    while ((getline path < (STEP ".calls")) > 0) calls++
    step = RUN["step"] "/tool-" calls
    greens = BAND == "GREEN" ? saved(STEP ".greens") + 1 : 0
    save(STEP ".greens", greens)
    if (greens > GREENS_BEFORE_ONE_LINE) {
        signal = "═ " step " GREEN Δ " DELTA " · " call ": " OBSERVED
    } else {
        signal = box_top("Control signal " step " · " RUN["phase"]) \
            box_row("Expected", call) box_row("Toward", shortened(RUN["expected"], 120)) box_row("Observed", OBSERVED) \
            box_row("Δ", DELTA " · " BAND) box_row("Correction", CORRECTION) box_row("Learned", "nothing new") box_bottom()
    }
    # The user sees a system message; the model sees the context.
    print "{" (BAND == "GREEN" ? "" : "\"systemMessage\":" quoted("\n" signal) ",") specific("\"additionalContext\":" quoted(signal)) "}"
}

# Whether this file makes the signal worse. The signal that is journaled comes from workflow.ToolSignal, by the same rules.
function judge_write(file, path,    i, declared) {
    if (path == "") {
        if (file ~ /^(\/private)?\/(tmp|var\/folders)\/|\/[.](claude|codex|gemini)\//) return 0
        return deviate("RED", "1.00 structural", "it wrote outside the checkout", "undo it, unless the user asked for it")
    }
    if (path ~ /(^|\/)(tests?|__tests__)\/|(^|\/)test_[^\/]*$|[._](test|spec)[.][a-z]+$/) {
        return RUN["role"] != "qa" && deviate("YELLOW", "0.00 structural", "it wrote a test file", "the original tests will be run too")
    }
    declared = !(1 in WRITES)
    for (i in WRITES) if (path ~ WRITES[i]) declared = 1
    if (!declared) {
        return deviate("YELLOW", "0.00 structural", shortened(path, 80) " is not among the unit's declared files",
            "undo it, or say in your answer why it is needed")
    }
    return 0
}

function deviate(band, delta, observed, correction) {
    if (BAND == "RED" || BAND == band) return 0
    BAND = band; DELTA = delta; OBSERVED = observed; CORRECTION = correction
    return 1
}

# "ok", "failed", or empty where the client doesn't say.
function call_status(    reader, line, status) {
    if (EVENT == "PostToolUseFailure" || field("tool_response.error.message") != "") return "failed"
    if (EVENT == "AfterTool") return COMMAND != "" && RAW["tool_response.llmContent"] ~ /\\n(Exit Code: -?[1-9]|Signal: )/ ? "failed" : "ok"
    if (!("tool_response" in RAW)) return "ok"
    if (COMMAND == "") return RAW["tool_response"] ~ /^Exit code: [1-9]/ ? "failed" : "ok"
    # Codex gives a hook only the command's output. The exit code is in its transcript.
    if (field("transcript_path") == "") return ""
    reader = "tail -n 8 " shell_quoted(field("transcript_path")) " 2>/dev/null"
    while ((reader | getline line) > 0) {
        if (index(line, "\"id\":\"" field("tool_use_id") "\"") && match(line, /[,{]"exit_code":-?[0-9]+/)) {
            status = substr(line, RSTART, RLENGTH) ~ /:0$/ ? "ok" : "failed"
        }
    }
    close(reader)
    return status
}

function subagent_start(    reviews) {
    reviews = RUN["role"] ~ /reviewer$/ || tolower(field("agent_type")) ~ /review/
    print "{" specific("\"additionalContext\":" quoted("You are a subagent in Setpoint run " RUN["run"] ". " \
        RUN[reviews ? "reviewer-rules" : "rules"] " Answer the agent that started you; only it calls Setpoint.")) "}"
}

function stop(    refusals, i) {
    # In Plan Mode the step can't be done.
    if (field("permission_mode") == "plan" && RUN["readonly"] != "true") return
    # A turn that ends to wait for a subagent is taken up again by the client.
    for (i = 0; ("background_tasks." i ".type") in RAW; i++) if (field("background_tasks." i ".type") == "subagent") return
    refusals = saved(STEP ".refusals") + 1
    save(STEP ".refusals", refusals)
    if (refusals <= MOST_REFUSALS) {
        print "{\"decision\":\"block\",\"reason\":" quoted("Setpoint run " RUN["run"] " has not converged: step " RUN["step"] \
            " (" RUN["role"] ") is still yours. Expected: " RUN["expected"] "\nFinish it and call Setpoint's submit; next shows" \
            " the brief again. If you can't, submit a line starting BLOCKED: or ASK:. If the user asked you to stop, call cancel.") "}"
    } else if (refusals == MOST_REFUSALS + 1) {
        print "{\"systemMessage\":" quoted("Setpoint run " RUN["run"] " has not converged, and its work is not verified.") "}"
    }
}

function refuse(reason) {
    if (EVENT == "BeforeTool") print "{\"decision\":\"deny\",\"reason\":" quoted(reason) "}"
    else print "{" specific("\"permissionDecision\":\"deny\",\"permissionDecisionReason\":" quoted(reason)) "}"
    exit
}

function specific(members) {
    return "\"hookSpecificOutput\":{\"hookEventName\":" quoted(EVENT) "," members "}"
}

# Fills "file" with what an editing tool writes. Returns how many.
function edited(file,    files, path, line, lines, i) {
    if (TOOL == "apply_patch") {
        lines = split(RAW["tool_input.command"], line, /\\n/)
        for (i = 1; i <= lines; i++) {
            if (sub(/^ *[*][*][*] ((Add|Update|Delete) File|Move to): */, "", line[i])) {
                sub(/( |\\r)+$/, "", line[i])
                file[++files] = absolute(decoded(line[i]), FOLDER)
            }
        }
    } else if (TOOL ~ /^(Edit|MultiEdit|Write|NotebookEdit|write_file|replace)$/) {
        file[++files] = absolute(field("tool_input.file_path") field("tool_input.notebook_path"), FOLDER)
    }
    return files
}

# A file's path in the checkout; empty if it is outside.
function relative(file) {
    if (!within(file, RUN["root"])) file = real(file)
    return within(file, RUN["root"]) ? substr(file, length(RUN["root"]) + 2) : ""
}

function within(path, folder) {
    return index(path "/", folder "/") == 1
}

# Loads the step of the innermost checkout that holds the session's folder. Returns whether there is one.
function find_step(    state, lister, path, steps, step, root, longest, line, name, value, writes) {
    state = ENVIRON["SETPOINT_HOME"]
    if (state == "") state = (ENVIRON["XDG_STATE_HOME"] != "" ? ENVIRON["XDG_STATE_HOME"] : ENVIRON["HOME"] "/.local/state") "/setpoint"
    lister = "printf '%s\\n' " shell_quoted(state "/host/") repeated("[0-9a-f]", 16)
    while ((lister | getline path) > 0) if (path !~ /]$/) steps[path]
    close(lister)
    for (step in steps) {
        if (FOLDER == "") FOLDER = real(absolute(field("cwd"), ENVIRON["PWD"]))
        root = ""
        while (root == "" && (getline line < step) > 0) if (sub(/^root\t/, "", line)) root = line
        close(step)
        if (within(FOLDER, root) && length(root) > longest + 0 && !nested(FOLDER, root)) {
            STEP = step
            longest = length(root)
        }
    }
    while (STEP != "" && (getline line < STEP) > 0) {
        name = substr(line, 1, index(line, "\t") - 1)
        value = substr(line, length(name) + 2)
        if (name == "locked") LOCKED[value]
        else if (name == "writes") WRITES[++writes] = value
        else RUN[name] = value
    }
    return "run" in RUN
}

# Whether another checkout, such as a linked worktree, lies between the two.
function nested(folder, root,    found) {
    for (; !found && length(folder) > length(root); sub(/\/[^\/]*$/, "", folder)) {
        found = system("test -e " shell_quoted(folder "/.git")) == 0
    }
    return found
}

# A run belongs to the session that last took a step of it. Until one has, it is any session's in its folder.
# The record of that has no dot in its name, so it outlasts the step, and a reply from the user's own terminal.
function ours(    owner) {
    owner = saved(STEP "-session")
    return SESSION == "" || index(owner, RUN["run"] " ") != 1 || owner == RUN["run"] " " || owner == RUN["run"] " " SESSION
}

function saved(file,    line) {
    getline line < file
    close(file)
    return line
}

function save(file, line) {
    print line > file
    close(file)
}
