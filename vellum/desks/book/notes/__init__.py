"""One list of what readers, editors and critics have noted, and whether it still stands."""
