"""Finds a manuscript's chapters, parts and matter."""
