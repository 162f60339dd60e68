"""The review protocol, which is the same on every desk."""
