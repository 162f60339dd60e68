"""The JSON that an import and an update have in common."""

from vellum.desks.book.importing.manuscript import Manuscript
from vellum.desks.book.importing.tracked import tracked_json


def reading_json(manuscript: Manuscript) -> dict[str, object]:
    """The JSON fields that say how a manuscript was read."""
    encodings = [{"file": file, "encoding": name} for file, name in manuscript.encodings.items()]
    return {"encodings": encodings, "tracked_changes": tracked_json(manuscript.tracked)}
