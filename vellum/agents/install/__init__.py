"""Putting the hooks into a project, taking them out, and checking that they work."""
