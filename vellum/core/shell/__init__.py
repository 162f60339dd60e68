"""Reading a shell command without running it, for the hooks and for a team's gates."""
