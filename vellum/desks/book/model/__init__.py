"""A book's files as typed values, and whether they are all there and whole."""
