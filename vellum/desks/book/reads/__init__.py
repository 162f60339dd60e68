"""Blind and beta reads: their reports, how each is known, and how to get one."""
