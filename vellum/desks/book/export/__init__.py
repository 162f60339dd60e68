"""The hand-off: the book in each format, with a manifest of what the gate saw."""
