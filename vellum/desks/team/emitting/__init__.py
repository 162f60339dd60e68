"""The files that an approved design becomes."""
