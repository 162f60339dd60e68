"""Reads a workspace: its pages, their Markdown and their links."""
