"""The command line: parses, calls a desk, renders."""
