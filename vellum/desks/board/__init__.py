"""The board desk: sources, the ideas that stand on them, and the output that they make."""
