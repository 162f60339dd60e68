"""Where the desks with runs keep what they share."""

FOLDER = ".glm-hammer"
"""Holds the copies of the evidence."""
STATE = f"{FOLDER}/state.json"
"""Describes the newest run for other tools. vellum writes it and never believes it."""
MANIFEST = "manifest.json"
