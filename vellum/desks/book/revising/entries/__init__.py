"""Renames, merges and removes the entries of the bible, with all that refers to them."""
