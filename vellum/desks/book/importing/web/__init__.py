"""Reads HTML and CSS into passages, for an EPUB and for a web page alike."""
