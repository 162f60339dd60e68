"""What an import tells the author to look at."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, listed, slug

if TYPE_CHECKING:
    from vellum.desks.book.importing.manuscript import Manuscript
    from vellum.desks.book.importing.pieces import Piece
    from vellum.desks.book.model.book import Book
    from vellum.desks.book.model.chapter import Chapter, Matter


@rule("import-unaccounted", "structure", Severity.WARNING, dismissible=False)
def import_unaccounted(manuscript: "Manuscript", file: str) -> Iterator[Fault]:
    """The words that were imported or left out do not add up to the words of the source.

    Some unusual markup was read differently from the way in which it was counted. The source is
    never changed, so compare the two.
    """
    placed = manuscript.account
    missing = placed.pop("source") - sum(placed.values())
    if missing:
        odd = [piece.name for piece in manuscript.pieces if piece.words != piece.source_words]
        yield Fault(
            "structure:import-unaccounted",
            Location(file),
            f"The book has {counted(abs(missing), 'word')} "
            f"{'fewer' if missing > 0 else 'more'} than the source.",
            f"Compare {odd[0] if odd and odd[0] else 'the book'} with the source.",
        )


@rule("import-numbering", "structure", Severity.NOTE, dismissible=False)
def import_numbering(manuscript: "Manuscript", file: str) -> Iterator[Fault]:
    """The source's own chapter numbers skip or repeat.

    A chapter may be missing, or a heading may not have been recognised. The files are numbered
    straight through, and each keeps its own heading as its `label`.
    """
    headings = [piece.heading for piece in manuscript.chapters if piece.heading.number is not None]
    for before, after in pairwise(headings):
        restarts = after.number == 1 and before.number != 1
        follows = after.number == (before.number or 0) + 1 or restarts
        if before.word == after.word and not follows:
            yield Fault(
                "structure:import-numbering",
                Location(file, quote=after.label),
                f"“{after.label}” comes straight after “{before.label}”.",
                "Check that nothing is missing there.",
            )


@rule("import-left-out", "structure", Severity.WARNING, dismissible=False)
def import_left_out(manuscript: "Manuscript") -> Iterator[Fault]:
    """A file in the folder, or something in a file that a chapter cannot hold, was not imported."""
    key = "structure:import-left-out"
    for path in manuscript.skipped:
        issue = "This file was not imported: it is a conflict copy, a note, or a kind not read."
        yield Fault(key, Location(path), issue, "If it is a chapter, save it as .docx or .md.")
    for source in manuscript.sources:
        for what in dict.fromkeys(source.lost):
            yield Fault(key, Location(source.name), f"Not imported: {what}.", "Add it by hand.")


@rule("import-encoding", "structure", Severity.NOTE, dismissible=False)
def import_encoding(manuscript: "Manuscript") -> Iterator[Fault]:
    """A source is in an older encoding, such as Windows-1251, GBK or MacRoman.

    vellum tells which from the text, and a very short file can mislead it. If the letters look
    wrong, name the right one with `--encoding`. It is a warning if you named one that the text
    does not look like.
    """
    for source in manuscript.sources:
        key, where = "structure:import-encoding", Location(source.name)
        if likelier := source.likelier_encoding:
            issue = f"It was read as {source.encoding}, as you asked, but it looks like {likelier}."
            fix = f"If its letters look wrong, import it again with `--encoding {likelier}`."
            yield Fault(key, where, issue, fix, severity=Severity.WARNING)
        elif source.encoding and not source.encoding.startswith("UTF"):
            issue = f"It is not UTF-8, and was read as {source.encoding}."
            fix = "If its letters look wrong, import it again with `--encoding NAME`."
            yield Fault(key, where, issue, fix)


@rule("import-garbled", "structure", Severity.WARNING, dismissible=False, confidence="judgment")
def import_garbled(manuscript: "Manuscript") -> Iterator[Fault]:
    """A source was garbled before it came to vellum, as when `é` has become `Ã©`.

    It is imported as it is, and `garbled-text` keeps the export shut. Look for an earlier copy.
    """
    for source in manuscript.sources:
        if garbled := source.garbled:
            where = Location(source.name, garbled.line, garbled.quote)
            yield Fault("structure:import-garbled", where, garbled.cause, garbled.fix)


@rule("update-unmatched", "structure", Severity.WARNING, dismissible=False)
def update_unmatched(drafts: dict[str, str]) -> Iterator[Fault]:
    """A revised manuscript has a chapter that matches none in the book.

    It may be new, or the second half of one that was split. `vellum import --update` adds no
    chapters, so it keeps the text in `work/drafts/`.
    """
    for path, name in drafts.items():
        what = f"“{name}”" if name else "An untitled page"
        yield Fault(
            "structure:update-unmatched",
            Location(path),
            f"{what} matches nothing in the book, so it goes to this file.",
            "If it is a new chapter, make room with `vellum chapter insert N` and paste it in.",
        )


@rule("update-overwrites", "structure", Severity.WARNING, dismissible=False)
def update_overwrites(files: list[str]) -> Iterator[Fault]:
    """A revised manuscript replaces prose that was changed after the last export.

    Changes to different parts of a chapter are combined. These could not be, so the returned prose
    wins, and the snapshot that the update takes holds the author's.
    """
    for file in files:
        yield Fault(
            "structure:update-overwrites",
            Location(file),
            f"{file} has changed since the export, and the returned prose replaces those changes.",
            "After the update, `vellum snapshot diff` shows what you had; copy back what you want.",
        )


@rule("update-joined", "structure", Severity.WARNING, dismissible=False)
def update_joined(groups: list[list[str]]) -> Iterator[Fault]:
    """A revised manuscript runs several chapters together as one.

    `vellum import --update` joins no chapters. Each keeps its own prose, with the revisions to it.
    """
    for first, *rest in groups:
        if rest:
            yield Fault(
                "structure:update-joined",
                Location(first),
                f"The revision joins this chapter with {listed(rest)}. Here they stay apart, "
                "each with its own changes.",
                "To join them, move the prose into one, then run `vellum chapter remove N`.",
            )


@rule("update-not-applied", "structure", Severity.NOTE, dismissible=False)
def update_not_applied(
    book: "Book", pairs: "list[tuple[Piece, Chapter | Matter]]", file: str
) -> Iterator[Fault]:
    """A revised manuscript lacks, reorders or retitles chapters.

    `vellum import --update` replaces prose only, and leaves those decisions to the author.
    """
    key = "structure:update-not-applied"
    by_file = {chapter.file: chapter for chapter in book.chapters.values()}
    found = [(p, by_file[page.document.file]) for p, page in pairs if page.document.file in by_file]
    numbers = [chapter.number for _, chapter in found]
    absent = [n for n, chapter in book.chapters.items() if n not in numbers and chapter.has_prose]
    if absent:
        which = listed(absent) if len(absent) < 8 else f"{listed(absent[:5])} among them"
        issue = f"It lacks {counted(len(absent), 'chapter')} ({which}), which stay as they are."
        yield Fault(key, Location(file), issue, "If one was cut, run `vellum chapter remove N`.")
    if numbers != sorted(numbers):
        issue = "Its chapters are in another order; the book's order stays."
        yield Fault(key, Location(file), issue, "`vellum chapter move` changes it.")
    for piece, chapter in found:
        if piece.heading.title and slug(piece.heading.title) not in slug(chapter.title):
            issue = f"The revision calls this chapter “{piece.heading.title}”."
            yield Fault(key, chapter.document.at("title"), issue, "Change `title` if you agree.")
