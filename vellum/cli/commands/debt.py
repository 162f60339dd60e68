"""`vellum debt`."""
