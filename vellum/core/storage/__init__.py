"""A project on disk: its files, safe changes to them, and the journal."""
