"""The hand-off: Markdown and EPUB, with a manifest of what the gate saw."""
