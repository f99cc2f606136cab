case " $* " in *" -N "* | *" --show-only"* | *" --version "* | *" --help"* | *" -S "* | *" --build-and-test "*) exec ctest "$@" ;; esac
# --output-junit came with CMake 3.21.
if ! ctest --help | grep -q -e --output-junit || ! begin; then exec ctest "$@"; fi
theirs='' previous='' folder=.
for word do
  shift
  case $previous:$word in
    --output-junit:*) theirs=$word ;;
    --test-dir:*) folder=$word; set -- "$@" "$word" ;;
    *:--output-junit | *:--stop-on-failure) ;;
    *) set -- "$@" "$word" ;;
  esac
  previous=$word
done
ctest "$@" --show-only=json-v1 >"$run/tests.json" 2>/dev/null
readable() {
  cat
  [ -z "$theirs" ] || (cd "$folder" && mkdir -p "$(dirname "$theirs")" && cp "$run/junit.xml" "$theirs")
}
record ctest "$@" --output-junit "$run/junit.xml"
