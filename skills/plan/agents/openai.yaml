# Codex's way to say disable-model-invocation.
policy:
  allow_implicit_invocation: false
# Without this, Codex starts the first turn before the server is up.
dependencies:
  tools:
    - type: mcp
      value: setpoint
