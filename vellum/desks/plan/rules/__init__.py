"""The plan desk's rules."""
