# Completion of setpoint for fish. Save it: setpoint completion fish > ~/.config/fish/completions/setpoint.fish
function __setpoint_complete
    set -l typed (commandline -opc)
    set -l last (commandline -ct)
    set -l program (string replace -r '^~' -- $HOME $typed[1])
    set -e typed[1]
    set -l choices ($program completion fish -- $typed "$last" 2>/dev/null)
    if set -q choices[1]
        printf '%s\n' $choices
    else
        __fish_complete_path "$last"
    end
end
complete -c setpoint -f -k -a '(__setpoint_complete)'
