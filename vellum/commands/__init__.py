"""Every command: arguments in, a `Result` out. None prints, reads a terminal or exits."""
