# Completion of setpoint for bash. In ~/.bashrc: eval "$(setpoint completion bash)"
_setpoint() {
  local word _
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    COMPREPLY+=("$word")
  done < <("${1/#\~/$HOME}" completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _setpoint setpoint
