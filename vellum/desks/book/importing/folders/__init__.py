"""Plain folders of chapters or scenes."""
