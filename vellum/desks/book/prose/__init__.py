"""Prose as a novelist means it: parsed once, then counted, measured or set."""
