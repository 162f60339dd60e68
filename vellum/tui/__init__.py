"""The Textual app: screens over the same results as the command line."""
