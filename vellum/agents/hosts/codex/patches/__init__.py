"""The patches of Codex's `apply_patch`, which comes as a tool or as a program in the shell."""
