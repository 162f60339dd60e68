"""The command line: parses the words, runs the command, and prints its result."""
