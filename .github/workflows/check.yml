name: Setpoint check
on: pull_request
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ./
        with:
          allow-test-changes: ${{ contains(github.event.pull_request.labels.*.name, 'tests-approved') && '**' || '' }}
