"""Makes the files in `state/` again from the book."""

from pathlib import Path

from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage.change import Change, changing
from vellum.core.storage.outputs import write_output
from vellum.core.system import times
from vellum.core.text.decoding import digest
from vellum.desks.book.bible.ledger import ledger_check, ledger_findings
from vellum.desks.book.gates.writing import state_gate
from vellum.desks.book.model import state_files
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import KINDS
from vellum.desks.book.notes.keeping import keep_files_of_notes
from vellum.desks.book.proofing.debt import stage_debt
from vellum.desks.book.reads.writer import note_reports
from vellum.desks.book.state.card import state_card


def rebuild_state(root: Path) -> Outcome:
    """Writes `state/` again, after bringing the voice debt and the record of reports up to date."""
    with changing(root) as change:
        stage_debt(change, ())
        note_reports(change)
        keep_files_of_notes(change)
        kept = stage_state(change)
    return Outcome("state rebuilt.", change.written, tuple(kept))


def stage_state(change: Change) -> list[Finding]:
    """Adds the files in `state/` to a change.

    Returns a finding for each one that had been edited by hand, and was kept.
    """
    book = Book(change.view())
    stops = [f for f in state_gate(book).findings if f.technique != "state-hand-edited"]
    flags = dict.fromkeys((*stops, *ledger_check(book, ledger_findings(book)).failures))
    card, over_cap = state_card(book, list(flags))
    generated = {
        state_files.TRACKING: to_json_bytes(_tracking(book, over_cap)),
        state_files.CARD: card.encode(errors="replace"),
    }
    hashes = {path: digest(data) for path, data in generated.items()}
    generated[state_files.HASHES] = to_json_bytes({"schema_version": 1, "hashes": hashes})
    known = state_files.known_hashes(book.files)
    kept: list[Finding] = []
    for path, data in generated.items():
        kept += write_output(change, path, data, [known.get(path)])
    return kept


def _tracking(book: Book, card_over_cap: bool) -> dict[str, object]:
    chapters = book.chapters.values()
    return {
        "schema_version": 1,
        "generated_at": times.timestamp(times.build_time()),
        "pending_capture": any(chapter.status == "accepted" for chapter in chapters),
        "current_chapter": book.latest,
        "voice_debt_open": state_files.open_voice_debt(book.files),
        "chapters": [
            {
                "file": chapter.file,
                "number": chapter.number,
                "status": chapter.status or None,
                "pov": chapter.pov or None,
                "characters": chapter.characters,
                "mentions": chapter.mentions,
                "promises_advanced": chapter.promises_advanced,
                "word_target": book.word_target(chapter),
                "word_count": chapter.prose.words,
            }
            for chapter in chapters
        ],
        "counts": {
            model.folder.rpartition("/")[2]: len(book.bible.of(model)) for model in KINDS.values()
        },
        "card_over_cap": card_over_cap,
    }
