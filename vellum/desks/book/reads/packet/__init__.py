"""What a reader is handed: a page for a person, a form, or a prompt for a model."""
