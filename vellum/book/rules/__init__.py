"""The book desk's rules. Each is a pure function from loaded files to findings."""
