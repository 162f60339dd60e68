"""The face for coding agents: one event from the host in, one decision out."""
