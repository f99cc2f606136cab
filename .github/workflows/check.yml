name: Setpoint check
on: pull_request
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - uses: ./
        with:
          allow-test-changes: ${{ contains(github.event.pull_request.labels.*.name, 'tests-approved') && '**' || '' }}
