"""Inserting, moving and removing chapters, with everything that names them."""
