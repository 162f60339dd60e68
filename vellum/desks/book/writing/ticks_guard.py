"""Leaves it to the author when an agent's file would count as a critique or a cold read."""

from collections.abc import Iterator

from vellum.core.storage.files import is_under
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.notes.looks import LENSES
from vellum.desks.book.notes.progress import (
    cold_read_on_trust,
    covered_by,
    critiqued_elsewhere,
    is_from_elsewhere,
)
from vellum.desks.guard import Objection, Write

_GET_A_COLD_READ = (
    "For a read that counts by itself, start the `cold-reader`, who runs `vellum cold-read next`."
)
_GET_A_CRITIQUE = (
    "For a look that counts by itself, start the `critic` or the `continuity-checker`, who hands "
    "findings in with `vellum critique record`."
)


def objections(write: Write) -> Iterator[Objection]:
    """Yields a question if a check would be done on nothing but this file's word."""
    if is_under(write.path, layout.COLD_READS):
        if _stands_for_a_cold_read(write):
            issue = f"This would count as a cold read of the whole book, unchecked: {write.path}."
            yield Objection(issue, _GET_A_COLD_READ, asks=True)
    elif chapters := _newly_covered(write):
        issue = f"This would count as a critic's look at {chapters}, unchecked: {write.path}."
        yield Objection(issue, _GET_A_CRITIQUE, asks=True)


def _stands_for_a_cold_read(write: Write) -> bool:
    # Whatever an issues file holds, it is its place that makes it count.
    after = write.after or write.before.overlaid({write.path: b""})
    return cold_read_on_trust(Book(after)) not in ("", cold_read_on_trust(Book(write.before)))


def _newly_covered(write: Write) -> str:
    """Names the chapters that no file from elsewhere spoke for, and that this one would."""
    path = write.path
    after = write.after or write.before.overlaid({path: b""})
    if not is_from_elsewhere(path) or path not in critique_paths(after):
        return ""
    if write.after is None:
        return "any chapter that it names"
    findings = after.load(path, load_critique).findings
    if write.is_done and write.before.has(path):
        # vellum itself points these at other files when chapters are moved or split.
        earlier = {each.issue for each in write.before.load(path, load_critique).findings}
        findings = tuple(each for each in findings if each.issue not in earlier)
    book = Book(write.before)
    new = (covered_by(findings, lens) - critiqued_elsewhere(book, lens) for lens in LENSES)
    numbers = sorted(set[int]().union(*new))
    return book.printed.names(numbers) if numbers else ""
