# Without this, Codex starts the first turn before the server is up.
dependencies:
  tools:
    - type: mcp
      value: setpoint
