verb='' manifest='' toolchain='' settings='' profile=${NEXTEST_PROFILE:-default} previous=''
for word do
  case $previous:$word in
    *:--) break ;;
    --manifest-path:* | *:--manifest-path=*) manifest=${word#--manifest-path=} ;;
    --profile:* | -P:* | *:--profile=*) profile=${word#--profile=} ;;
    --config-file:* | *:--config-file=*) settings=${word#--config-file=} ;;
    :+*) toolchain=$word ;;
    nextest:run | nextest:r) verb=nextest ;;
    *:--no-run | *:-h | *:--help) exec cargo "$@" ;;
    --color:* | --config:* | -Z:* | *:-* | *:nextest) ;;
    *) verb=${verb:-$word} ;;
  esac
  previous=$word
done
case " $* " in *" --list "*) exec cargo "$@" ;; esac
case $verb in test | t | nextest) ;; *) exec cargo "$@" ;; esac
ask() { cargo ${toolchain:+"$toolchain"} "$@" ${manifest:+--manifest-path "$manifest"} 2>/dev/null; }
if ! root=$(ask locate-project --workspace --message-format plain) || ! begin; then exec cargo "$@"; fi
root=${root%/*}
echo "$root" >"$run/folder"

# Builds outlast the measurement behind a link, because tests and scripts count on finding them in target/.
if [ ! -e "$root/target" ]; then
  kept=$SETPOINT_CARGO_BUILDS/$(echo "$root" | cksum | tr ' ' -)
  mkdir -p "$kept" && ln -s "$kept" "$root/target"
fi

if [ "$verb" = nextest ]; then
  ask metadata --no-deps --format-version 1 >"$run/metadata"
  {
    cat "${settings:-$root/.config/nextest.toml}" 2>/dev/null
    printf '\n[profile.setpoint]\n'
    [ "$profile" = default ] || echo "inherits = '$profile'"
    echo "junit = { path = '''$run/junit.xml''', store-success-output = true, store-failure-output = true }"
  } >"$run/nextest.toml"
fi

# Our options follow the verb. Those of the user's that stop early, or hide which test said what, are dropped.
unset RUST_TEST_NOCAPTURE
placed='' valued=''
for word do
  shift
  case $valued:$verb:$word in
    yes:*) valued='' ;;
    *:--message-format | *:--format | *:--max-fail | :nextest:--profile | :nextest:-P | *:--config-file) valued=yes ;;
    *:--message-format=* | *:--format=* | *:--max-fail=* | :nextest:--profile=* | *:--config-file=*) ;;
    *:-q | *:--quiet | *:-v | *:-vv | *:--verbose) ;;
    *:--nocapture | *:--no-capture | *:--fail-fast | *:--no-fail-fast | *:--ff | *:--nff) ;;
    *) set -- "$@" "$word" ;;
  esac
  case $placed:$verb:$word in
    :test:test | :t:t) set -- "$@" --no-fail-fast --message-format=json-render-diagnostics ;;
    :nextest:run | :nextest:r) set -- "$@" --no-fail-fast --profile setpoint --config-file "$run/nextest.toml" ;;
    *) continue ;;
  esac
  placed=yes
done
readable() { sed '/^{"reason":/d'; }
record merged env CARGO_TERM_QUIET=false CARGO_TERM_VERBOSE=false cargo "$@"
