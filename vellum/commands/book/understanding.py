"""Shows what `read record` understood, and which notes that adds to the list."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vellum.commands.result import Block, Line, Result, outcome_result
from vellum.core.wording import as_typed, counted
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.gathering import gathered, notes_of
from vellum.desks.book.notes.note import Note
from vellum.desks.book.reads.receiving import Recorded

_NOT_RECORDED = "Nothing was recorded. Without `--dry-run`, it would say:"


def recorded_result(before: Book, reader: str, recorded: Recorded, *, dry_run: bool) -> Result:
    """The outcome, after what was understood. `before` is the book without these answers."""
    after, known = recorded.after, gathered(before).entries
    entries = gathered(after).entries
    notes = notes_of(after, {key: entry for key, entry in entries.items() if key not in known})
    outcome = recorded.outcome
    if dry_run:
        outcome = outcome._replace(message=f"{_NOT_RECORDED}\n{outcome.message}")
    result = outcome_result(outcome)
    view = [*_view(recorded, reader, notes, dry_run=dry_run), Line(""), *result.view]
    answers = [each.to_json(after) for each in recorded.understood]
    understood = {
        **answers[-1],
        "doubts": [doubt for each in recorded.understood for doubt in each.doubts],
        "notes": len(notes),
        "kinds": dict(Counter(note.kind for note in notes)),
        "misquoted": sum(note.place.is_misquoted for note in notes),
        "answers": answers,
    }
    return result._replace(view=view, data={**result.data, "understood": understood})


def _view(
    recorded: Recorded, reader: str, notes: Sequence[Note], *, dry_run: bool
) -> Iterator[Block]:
    # The words that came with a file are told of among the notes.
    shown = [each for each in recorded.understood if not each.is_cover]
    for each in shown:
        yield Line(f"Understood from {each.file or 'the answers'}:", "title")
        yield from (_row(label, text) for label, text in each.rows(recorded.after))
    kinds = ", ".join(f"{n:,} {kind}" for kind, n in Counter(n.kind for n in notes).most_common())
    yield _row("Notes", f"{len(notes):,} new: {kinds}" if notes else "none new")
    if misquoted := sum(note.place.is_misquoted for note in notes):
        verb = "is" if misquoted == 1 else "are"
        yield _row("", f"{counted(misquoted, 'quote')} {verb} not in the text")
    if notes and not dry_run:
        yield _row("", f"`vellum notes list --reader {as_typed(reader)}` shows them")
    for doubt in (doubt for each in recorded.understood for doubt in each.doubts):
        yield Line(f"Check: {doubt}", "bad")


def _row(label: str, text: str) -> Line:
    return Line(f"  {label:<9} {text}")
