"""`vellum tokens`."""
