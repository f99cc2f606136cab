# A command that sets PYTHONPATH itself, as `PYTHONPATH=src python -m unittest` does, drops the hook.
case ${PYTHONPATH-} in "$here" | "$here":*) ;; *) export PYTHONPATH="$here${PYTHONPATH:+:$PYTHONPATH}" ;; esac
exec "${0##*/}" "$@"
