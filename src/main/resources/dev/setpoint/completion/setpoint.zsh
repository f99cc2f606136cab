#compdef setpoint
# Completion of setpoint for zsh. In ~/.zshrc, after compinit: eval "$(setpoint completion zsh)"
_setpoint() {
  local -a choices
  choices=(${(f)"$(${~words[1]} completion zsh -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#choices )); then
    choices=("${(@)${(@)choices%$'\t'}/$'\t'/:}")
    _describe -V setpoint choices
  else
    _files
  fi
}
if [[ $funcstack[1] == _setpoint ]]; then
  _setpoint "$@"
else
  compdef _setpoint setpoint
fi
