"""What changed between two versions of some tokens, and what follows from it."""
