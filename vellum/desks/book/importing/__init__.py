"""Bringing a manuscript in: read it into passages, divide those into chapters, write them."""
