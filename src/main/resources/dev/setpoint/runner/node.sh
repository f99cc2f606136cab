# A script that sets NODE_OPTIONS itself, as `NODE_OPTIONS=--experimental-vm-modules jest` does, drops the preload.
case ${NODE_OPTIONS-} in *"$here"*) ;; *) export NODE_OPTIONS="--require \"$here/preload.cjs\" ${NODE_OPTIONS-}" ;; esac

# It drops node:test's reporter too. And a lone reporter of the project's needs no destination, but beside ours it does.
if [ -n "${SETPOINT_NODE_TEST-}" ] && [ -z "${SETPOINT_IN_RUNNER-}${NODE_TEST_CONTEXT-}" ]; then
  spare=' --test-reporter-destination stdout'
  theirs=${NODE_OPTIONS%"$spare"}
  case $theirs in *"$SETPOINT_NODE_TEST"*) theirs=${theirs%%"$SETPOINT_NODE_TEST"*}${theirs#*"$SETPOINT_NODE_TEST"} ;; esac
  case "$theirs $*" in *--test-reporter-destination*) spare= ;; *--test-reporter*) ;; *) spare= ;; esac
  NODE_OPTIONS="$SETPOINT_NODE_TEST $theirs$spare"
fi
exec "${SETPOINT_NODE:-node}" "$@"
