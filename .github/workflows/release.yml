name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - run: ./mvnw -B -ntp package && src/release/temporal-archive
      - name: The tag is the version, and the archive works
        run: |
          ./install.sh --temporal --prefix "$RUNNER_TEMP/trial" "target/setpoint-${GITHUB_REF_NAME#v}.zip"
          "$RUNNER_TEMP/trial/bin/setpoint" demo
      - run: ./mvnw -B -ntp jreleaser:full-release
        env:
          JRELEASER_GITHUB_TOKEN: ${{ secrets.RELEASE_TOKEN }}
          JRELEASER_DISTRIBUTIONS_SETPOINT_SDKMAN_ACTIVE: ${{ secrets.SDKMAN_CONSUMER_KEY && 'RELEASE' || 'NEVER' }}
          JRELEASER_SDKMAN_CONSUMER_KEY: ${{ secrets.SDKMAN_CONSUMER_KEY }}
          JRELEASER_SDKMAN_CONSUMER_TOKEN: ${{ secrets.SDKMAN_CONSUMER_TOKEN }}
