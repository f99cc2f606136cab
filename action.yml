name: Setpoint check
description: Fails if a change breaks, removes or weakens a test. No model is used.
branding:
  icon: target
  color: green

inputs:
  base:
    description: The commit to compare with. Check out with fetch-depth 0, so that it is there.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  check:
    description: Commands that must pass whole, one per line. The project's suite is found without this.
    default: ''
  allow-test-changes:
    description: Globs of test files whose changes are approved, one per line.
    default: ''
  strict:
    description: Whether warnings fail the check too.
    default: 'false'

runs:
  using: composite
  steps:
    # Inputs arrive as variables, so that nothing in them is ever read as shell code.
    - shell: bash
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_ALLOW: ${{ inputs.allow-test-changes }}
        INPUT_STRICT: ${{ inputs.strict }}
      run: '"$GITHUB_ACTION_PATH/.github/check.sh"'
