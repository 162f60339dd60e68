"""The author's verbs. Each takes the project's root and returns an `Outcome`, or raises."""
