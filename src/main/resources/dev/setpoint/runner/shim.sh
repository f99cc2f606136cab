#!/bin/sh
# The start of every shim. A shim stands in for one program, and leaves the PATH so that its name then finds the real one.
here=${0%/bin/*}
rest=:$PATH:
while :; do
  case $rest in *":$here/bin:"*) rest=${rest%%:"$here"/bin:*}:${rest#*:"$here"/bin:} ;; *) break ;; esac
done
rest=${rest#:}
PATH=${rest%:}

# Makes $run, the folder for this run's results. A runner that a test starts is part of that test, and gets none.
begin() {
  [ -z "${SETPOINT_IN_RUNNER-}" ] && run=$(mktemp -d "$here/run.XXXXXX") && export SETPOINT_IN_RUNNER=1
}

# Runs a command with its output saved and shown through the function `readable`, and exits as it did.
record() {
  { "$@"; echo $? >"$run/exit"; } | tee "$run/output" | readable
  exit "$(cat "$run/exit")"
}
merged() { "$@" 2>&1; }
