"""Markup from other programs: what vellum understands of it, and what it does not."""
