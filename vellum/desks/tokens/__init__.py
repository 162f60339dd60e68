"""The tokens desk: a design is handed off only when it has earned it."""
