"""Tokens written out for their consumers."""
