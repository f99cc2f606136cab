#!/usr/bin/env bash
# The body of action.yml.
set -euo pipefail

# The first push of a branch has no commit before it, which GitHub writes as zeros.
base=$INPUT_BASE
[[ $base =~ ^0*$ ]] && base=HEAD^

options=("--base=$base" --sarif "$RUNNER_TEMP/setpoint.sarif" --junit "$RUNNER_TEMP/setpoint.xml" --markdown "$GITHUB_STEP_SUMMARY")
while IFS= read -r line; do [ -z "$line" ] || options+=("--check=$line"); done <<<"$INPUT_CHECK"
while IFS= read -r line; do [ -z "$line" ] || options+=("--allow-test-changes=$line"); done <<<"$INPUT_ALLOW"
[ "$INPUT_STRICT" != true ] || options+=(--strict)

# GitHub's runners have JDK 25 beside an older default, which the project's own checks keep.
export SETPOINT_JAVA_HOME=${SETPOINT_JAVA_HOME:-${JAVA_HOME_25_X64:-${JAVA_HOME_25_ARM64-}}}

# Test names and messages are someone else's text, and must not be taken for workflow commands.
pause=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$pause"
status=0
"$GITHUB_ACTION_PATH/setpoint" check "${options[@]}" || status=$?
echo "::$pause::"
exit $status
