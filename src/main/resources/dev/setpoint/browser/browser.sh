#!/bin/sh
# Leaves its arguments in a file, and waits for Setpoint's reply. Files need no network, and reach into any sandbox.
asks=ASKS
replies=REPLIES
name=$(mktemp "$asks/XXXXXXXX") || exit 2
printf '%s\000' "$@" >"$name" && mv "$name" "$name.ask" || exit 2
reply=$replies/${name##*/}.ask
until [ -f "$reply" ]; do
  [ ! -f "$replies/closed" ] || { echo "The browser has closed." >&2; exit 2; }
  sleep 0.05
done
tail -n +2 "$reply"
[ "$(head -n 1 "$reply")" = ok ]
