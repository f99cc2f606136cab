# A script that sets NODE_OPTIONS itself, as `NODE_OPTIONS=--experimental-vm-modules jest` does, drops the preload.
case ${NODE_OPTIONS-} in *"$here"*) ;; *) export NODE_OPTIONS="--require \"$here/preload.cjs\" ${NODE_OPTIONS-}" ;; esac
exec "${SETPOINT_NODE:-node}" "$@"
