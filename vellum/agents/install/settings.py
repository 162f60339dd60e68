"""Reads a host's settings file for editing."""

from vellum.core.storage.files import Files
from vellum.core.text.decoding import Text

NO_SETTINGS = "{}\n"


def settings_text(files: Files, path: str) -> Text:
    """A settings file's text. One that is missing or blank counts as an empty object."""
    text = files.text(path)
    return text if text and text.typed.strip() else Text(NO_SETTINGS)
