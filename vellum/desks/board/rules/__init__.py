"""What is checked on a board."""
