"""What the main agent is told when one of the book's roles has finished, whatever that reports."""

from pathlib import Path

from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.progress import cold_read_not_done, critics_not_done
from vellum.desks.book.writing import roles


def debriefed(root: Path, role: str) -> list[str] | None:
    """Lines on where that role's work stands in the record. None if it is not one of the staff."""
    if role in (roles.CRITIC.name, roles.CONTINUITY_CHECKER.name):
        left = critics_not_done(Book.at(root))
        return [left.issue if left else "Both critics have now looked at every chapter."]
    if role == roles.COLD_READER.name:
        left = cold_read_not_done(Book.at(root))
        return [left.issue if left else "The cold read is finished."]
    if role == roles.OUTLINER.name:
        return ["Show the outline to the author, who alone approves it."]
    if role == roles.BIBLE_KEEPER.name:
        return ["Run `vellum ledger check`, and tell the author what was recorded."]
    return None
