"""`vellum hooks`."""
