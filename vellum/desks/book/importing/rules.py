"""What an import tells the author to look at."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, listed, shortened
from vellum.desks.book.edition.edition import BODY, FRONT
from vellum.desks.book.importing.dividing.shape import Shape
from vellum.desks.book.importing.source import Doubt

if TYPE_CHECKING:
    from vellum.desks.book.importing.manuscript import Manuscript

_LONG_MATTER = 2_000
"""Words."""
_MOST_NAMED = 3


@rule("import-doubtful", "structure", Severity.BLOCKER, dismissible=False)
def import_doubtful(manuscript: "Manuscript", file: str) -> Iterator[Fault]:
    """Even the best way of dividing the manuscript gives no plausible book, so nothing was written.

    It may be one chapter for a whole novel, or have most of its words in front or back matter, many
    empty chapters, or one chapter twenty times as long as the rest. Pick one of the divisions that
    are shown with `--division N`, or say how a heading begins with `--split`.
    """
    best, *others = manuscript.offers
    if doubts := best.shape.doubts:
        how = "Pick one with `--division N`" if others else "If that is right, add `--division 1`"
        yield Fault(
            "structure:import-doubtful",
            Location(file),
            f"The best result ({best.summary}) is doubtful: {listed(doubts)}.",
            f"{how}. Or mark the chapters, or say how they begin: `--split '^Day \\d+'`.",
        )


@rule("import-shape", "structure", Severity.WARNING, dismissible=False)
def import_shape(manuscript: "Manuscript", file: str) -> Iterator[Fault]:
    """A chapter is empty, or something as long as a chapter was taken for front or back matter.

    That may be what you meant, or a heading may have been missed or mistaken. Look at the place,
    or run the import with `--dry-run` to see the other ways of dividing the manuscript.
    """
    key, shape = "structure:import-shape", Shape(manuscript.pieces)
    empty = [piece for piece in shape.chapters if not any(p.markdown for p in piece.passages)]
    if empty:
        names = [f"“{shortened(piece.name, 30) or 'Untitled'}”" for piece in empty[:_MOST_NAMED]]
        more = [f"{len(empty) - _MOST_NAMED} more"] if len(empty) > _MOST_NAMED else []
        issue = f"There is no text under {listed([*names, *more])}."
        yield Fault(key, Location(file), issue, "If that is still to be written, all is well.")
    for piece in manuscript.pieces:
        is_long = piece.source_words >= max(_LONG_MATTER, shape.words // 20)
        if piece.division != BODY and is_long and not piece.heading.word:
            place = "front" if piece.division == FRONT else "back"
            name = f"“{shortened(piece.name, 30)}”" if piece.name else "an untitled page"
            issue = f"{piece.source_words:,} words are {place} matter, as {name}."
            yield Fault(key, Location(file), issue, "If they are story, give them a heading.")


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
    for skipped in manuscript.skipped:
        if isinstance(skipped, Doubt):
            continue
        severity = Severity.NOTE if skipped.is_expected else Severity.WARNING
        yield Fault(key, Location(skipped.file), skipped.issue, skipped.fix, severity=severity)
    for source in manuscript.sources:
        for what in dict.fromkeys(source.lost):
            yield Fault(key, Location(source.name), f"Not imported: {what}.", "Add it by hand.")


@rule("import-unsure", "structure", Severity.WARNING, dismissible=False)
def import_unsure(manuscript: "Manuscript") -> Iterator[Fault]:
    """Only the alphabet gave the order of some files, or two texts may be versions of one.

    All of them were imported. To set the order, number the files. If one text is an old draft,
    take it out of the source, and import again.
    """
    for doubt in manuscript.skipped:
        if isinstance(doubt, Doubt):
            yield Fault("structure:import-unsure", Location(doubt.file), doubt.issue, doubt.fix)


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
