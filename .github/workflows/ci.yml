name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian's bubblewrap has overlays, and needs the privileges to make namespaces.
    container:
      image: debian:12
      options: --privileged
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git curl unzip gcc libc6-dev
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tests
          create-args: python=3.15 cmake=4.4
      - run: micromamba run -n tests bash .ci/run -Dall
