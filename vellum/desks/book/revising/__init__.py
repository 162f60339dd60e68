"""Snapshots, and changes to the order of the chapters."""
