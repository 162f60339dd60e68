"""Checks of the words themselves: mistakes, names, style and length."""
