# Publishes the archives that `./mvnw package` makes. docs/releasing.md names the variables that this needs.
project:
  authors: [The Setpoint contributors]
  copyright: The Setpoint contributors
  description: Takes a goal to verified code with the coding agent you already use
  license: Apache-2.0
  links:
    homepage: '{{repoUrl}}'
  languages:
    java:
      version: '25'
      mainClass: dev.setpoint.cli.Main

release:
  github:
    changelog:
      external: CHANGELOG.md

distributions:
  setpoint:
    type: JAVA_BINARY
    artifacts:
      - path: target/setpoint-{{projectVersion}}.zip
      - path: target/setpoint-{{projectVersion}}.tar.gz
        extraProperties:
          skipBrew: true
    brew:
      active: RELEASE
      templateDirectory: src/release/brew
    jbang:
      active: RELEASE
      templateDirectory: src/release/jbang
    # Switched on by JRELEASER_DISTRIBUTIONS_SETPOINT_SDKMAN_ACTIVE, since it needs keys that SDKMAN must first issue.
    sdkman:
      candidate: setpoint

files:
  artifacts:
    - path: target/setpoint-{{projectVersion}}-temporal.tar.gz
    - path: install.sh
    - path: setpoint.schema.json
