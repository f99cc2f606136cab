if [ "${1-}" = -C ] && [ "${3-}" = test ]; then
  cd "$2" || exit
  shift 2
fi
case " $* " in *" -c "* | *" -h "* | *" -n "* | *" -list"[\ =]*) exec go "$@" ;; esac
if [ "${1-}" != test ] || ! begin; then exec go "$@"; fi
shift
pwd -P >"$run/folder"

streams=merged
hidden='^ *(=== |--- PASS|PASS$)'
for word do
  shift
  case $word in
    -failfast | --failfast) continue ;;
    -json | --json) streams='command' ;;
    -v | --v | -v=true) hidden='^$^' ;;
  esac
  set -- "$@" "$word"
done

# Turns the events back into the text that was asked for.
readable() {
  [ $streams = merged ] || { cat; return; }
  awk -v hidden="$hidden" '
    !/^\{/ { print; next }
    sub(/.*"Output":"/, "") {
      gsub(/\\\\/, "\001"); gsub(/\\"/, "\002"); sub(/".*/, ""); ended = sub(/\\n$/, "")
      gsub(/\\t/, "\t"); gsub(/\\u003c/, "<"); gsub(/\\u003e/, ">"); gsub(/\\u0026/, "\\&")
      gsub(/\002/, "\""); gsub(/\001/, "\\")
      if ($0 !~ hidden) printf "%s%s", $0, (ended ? "\n" : "")
    }'
}
record $streams go test -json -count=1 "$@"
