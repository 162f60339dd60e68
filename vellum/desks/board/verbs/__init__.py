"""What changes a board. vellum files what it is told; it writes no judgment of its own."""
