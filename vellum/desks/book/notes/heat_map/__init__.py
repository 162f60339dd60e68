"""The map of the notes: one page with the heat along the book, and the notes beside the text."""
