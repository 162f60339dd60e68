"""`vellum import`: makes a book of a manuscript."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.storage.change import Change, changing
from vellum.core.storage.files import Files
from vellum.core.wording import counted, listed, slug
from vellum.desks.book.edition.edition import BODY, FRONT
from vellum.desks.book.importing import rules as rules
from vellum.desks.book.importing.dividing.offers import Pick, pick_none
from vellum.desks.book.importing.language import manuscript_language
from vellum.desks.book.importing.manuscript import Manuscript, read_manuscript
from vellum.desks.book.importing.markup import markup_in
from vellum.desks.book.importing.pieces import Piece
from vellum.desks.book.importing.projects.cast import stage_cast
from vellum.desks.book.importing.registry import all_suffixes, source_of
from vellum.desks.book.importing.returned_pages import pages_in
from vellum.desks.book.importing.tracked import Decide, accept_all, import_tracked_changes
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import OMNISCIENT
from vellum.desks.book.model.genres import Genres
from vellum.desks.book.model.link_rules import may_be_unclear, unclear_brackets
from vellum.desks.book.model.source_file import USUAL, Selection, remember_source
from vellum.desks.book.model.story import load_story
from vellum.desks.book.notes.adding import keep_notes
from vellum.desks.book.revising.versions import Listing, keep_page, note_import
from vellum.desks.book.writing.start import start_book

_LONGEST_NAME = 40

_MOST_NAMED = 5


class ImportResult(NamedTuple):
    """What an import found and wrote."""

    outcome: Outcome
    manuscript: Manuscript
    story: dict[str, str]
    """The title, author and language."""
    files: dict[str, Piece]
    """By the path in the project, in reading order."""


def import_book(
    source: Path,
    into: Path,
    *,
    title: str = "",
    author: str = "",
    language: str = "",
    genre: str = "",
    status: str = "draft",
    split: str = "",
    encoding: str = "",
    selection: Selection = USUAL,
    pick: Pick = pick_none,
    decide: Decide = accept_all,
    dry_run: bool = False,
    progress: Callable[[str], None] = lambda step: None,
) -> ImportResult:
    """Divides a manuscript into chapters and matter, and writes them as a book.

    It never overwrites: a book that already has chapters is refused. If the best division is no
    plausible book, and the author picks none with `split` or `pick`, it writes nothing.
    """
    files = Files(into)
    if any(layout.number_in_name(name) is not None for name in files.names(layout.CHAPTERS)):
        raise VellumError(
            f"The book in {into.resolve()} already has chapters, and import never overwrites.",
            "Name a new folder with `--into DIR`, or bring a revision back with `--update`.",
        )
    genre = Genres(files).require(genre).name if genre else ""
    manuscript = read_manuscript(source, split, encoding, progress, decide, selection=selection)
    _require_chapters(manuscript, source, split)
    doubts = () if split else tuple(rules.import_doubtful(manuscript, str(source)))
    if number := pick(manuscript.offers, bool(doubts)):
        manuscript, doubts = manuscript.picked(number), ()
    given = {"title": title, "author": author, "language": language, "genre": genre}
    given = {name: value for name, value in given.items() if value}
    story = _story(manuscript, source) | _chosen_already(files) | given
    if "language" not in story:
        sample = "".join(piece.body for piece in manuscript.chapters[:20])
        stated = manuscript.facts.get("language", "").strip()
        story["language"] = manuscript_language(sample, stated)
    placed = dict(_placed(manuscript.pieces))
    size = (
        f"{story['title']} ({counted(len(manuscript.chapters), 'chapter')}, "
        f"{counted(manuscript.words_in(BODY), 'word')})"
    )
    findings = (*remarks(manuscript, source), *rules.import_shape(manuscript, str(source)))
    if doubts:
        message = "Nothing was written, since this may not be divided rightly."
        outcome = Outcome(message, (), (*doubts, *findings), ok=False)
        return ImportResult(outcome, manuscript, story, placed)
    written_as = {
        path: new_document(_fields(path, piece, status), piece.body)
        for path, piece in placed.items()
    }
    marked_up = (path for path, piece in placed.items() if piece.prose.unknown_markup)
    findings += tuple(markup_in({path: written_as[path] for path in marked_up}))
    if dry_run:
        message = f"Would import {size}.{manuscript.encoding_remark} Nothing was written."
        outcome = Outcome(message, (), findings)
        return ImportResult(outcome, manuscript, story, placed)
    progress("Writing the chapters")
    started = start_book(into, story["title"], story["author"], genre, story["language"])
    with changing(into) as change:
        for path, data in written_as.items():
            change.create(path, data)
        pages = tuple(keep_page(change, page) for page in pages_in(placed.values()))
        note_import(change, source.name, Listing(pages, manuscript.marks))
        remember_source(change, source, manuscript.options)
        for path, data in pictures_of(manuscript).items():
            change.write(path, data)
        set_fields(change, layout.STORY, {name: value for name, value in story.items() if value})
        stage_cast(change, manuscript.sources, manuscript.chapters)
        noted = keep_comments(change, manuscript)
        if any(may_be_unclear(piece.body) for piece in placed.values()):  # Spares a reload.
            findings += tuple(unclear_brackets(Book(change.view())))
    written = tuple(dict.fromkeys((*started.written, *change.written)))
    message = (
        f"Imported {size} into {into.resolve()}.{manuscript.encoding_remark}{noted} "
        "Next: run `vellum` there."
    )
    return ImportResult(Outcome(message, written, findings), manuscript, story, placed)


def _require_chapters(manuscript: Manuscript, source: Path, split: str) -> None:
    if not any(piece.source_words for piece in manuscript.pieces):
        fix = (
            f"Name a {listed(all_suffixes(), 'or')} file that holds the book, or a folder of them."
        )
        cause = f"There is no text in it to import.{_what_was_left(manuscript, source)}"
        raise VellumError(cause, fix, file=str(source))
    if split and not manuscript.chapters:
        fix = "Say how a heading begins, such as `--split '^Day \\d+'`, or leave `--split` out."
        raise VellumError(f"No line matches --split {split}.", fix, file=str(source))
    if not manuscript.chapters:
        fix = "Check that it is the right one, and that it holds the story too."
        raise VellumError("There is only front or back matter in it.", fix, file=str(source))


def _what_was_left(manuscript: Manuscript, source: Path) -> str:
    """Sentences that name what a folder does hold, and why none of it was read."""
    names: dict[str, list[str]] = {}
    unexpected = [each for each in manuscript.skipped if not each.is_expected]
    for skipped in unexpected or manuscript.skipped:
        path = Path(skipped.file)
        inside = path != source and path.is_relative_to(source)
        name = f"“{path.relative_to(source).as_posix()}”" if inside else skipped.name
        if name:
            names.setdefault(skipped.reason, []).append(name)
    sentences = []
    for reason, all_of in names.items():
        more = [f"{len(all_of) - _MOST_NAMED:,} more"] if all_of[_MOST_NAMED:] else []
        sentences.append(f" Left out, since {reason}: {listed(all_of[:_MOST_NAMED] + more)}.")
    return "".join(sentences)


def remarks(manuscript: Manuscript, source: Path) -> tuple[Finding, ...]:
    """Lists what the author should know about how the manuscript was read."""
    return (
        *rules.import_unaccounted(manuscript, str(source)),
        *rules.import_left_out(manuscript),
        *rules.import_unsure(manuscript),
        *rules.import_numbering(manuscript, str(source)),
        *rules.import_encoding(manuscript),
        *rules.import_garbled(manuscript),
        *import_tracked_changes(manuscript.tracked, str(source)),
    )


def keep_comments(change: Change, manuscript: Manuscript) -> str:
    """Stages its margin comments as notes. Returns a sentence to add, if any are new."""
    count = sum(
        keep_notes(change, source.comments, reader="editor", source=Path(source.name).name)
        for source in manuscript.sources
        if source.comments
    )
    return f" Added {counted(count, 'comment')} to `vellum notes list`." if count else ""


def pictures_of(manuscript: Manuscript) -> dict[str, bytes]:
    return {path: data for source in manuscript.sources for path, data in source.pictures.items()}


def _story(manuscript: Manuscript, source: Path) -> dict[str, str]:
    """Takes the fields of `kb/story.md` from what the manuscript says of itself."""
    facts = {name: value.strip() for name, value in manuscript.facts.items()}
    name = source.stem if source_of(source) else source.resolve().name
    if len(manuscript.pieces) == 1 and not manuscript.pieces[0].heading.numeral:
        name = manuscript.pieces[0].name or name  # A short story's only heading is its title.
    cover = facts.get("cover", "")
    return {
        "title": " ".join((facts.get("title") or name).split()),
        "author": facts.get("author", ""),
        "year": facts.get("year", ""),
        "contact": facts.get("contact", ""),
        "cover": cover if cover in pictures_of(manuscript) else "",
    }


def _chosen_already(files: Files) -> dict[str, str]:
    """Returns what the author told `vellum init`, as against what it filled in by itself."""
    story = load_story(files)
    if story.document.problem:
        raise story.document.problem
    defaults = ("", "Untitled", files.root.resolve().name, "en")
    chosen = {name: getattr(story, name) for name in ("title", "author", "language", "cover")}
    chosen = {name: value for name, value in chosen.items() if value not in defaults}
    return chosen | ({"contact": ""} if story.contact else {})


def _placed(pieces: list[Piece]) -> Iterator[tuple[str, Piece]]:
    """Gives each chapter and page of matter its path in the project."""
    counts: Counter[str] = Counter()
    for piece in pieces:
        counts[piece.division] += 1
        number = counts[piece.division]
        if piece.division == BODY:
            yield layout.chapter_path(number), piece
        else:
            folder = layout.FRONT_MATTER if piece.division == FRONT else layout.BACK_MATTER
            name = slug(piece.name)[:_LONGEST_NAME].strip("-") or piece.sign
            yield f"{folder}/{number:02d}-{name or folder.rpartition('/')[2]}.md", piece


def _fields(path: str, piece: Piece, status: str) -> dict[str, object]:
    """Builds the frontmatter of a chapter or a page of matter."""
    if piece.division != BODY:
        return {"title": piece.name, **piece.fields}
    heading = piece.heading
    is_only_title = not (heading.title or heading.word or heading.numeral)
    fields: dict[str, object] = {
        "title": heading.label if is_only_title else heading.title,
        **({"label": heading.label} if heading.label else {}),
        **({"part": piece.part} if piece.part else {}),
        "number": None,
        "status": status,
        "pov": OMNISCIENT,
        "characters": [],
        "mentions": [],
        "promises-advanced": [],
        "word-target": "none",
    }
    # A file's own status may be another tool's word, and its outline is not in this book.
    own = {k: v for k, v in piece.fields.items() if k not in ("status", "approved-outline")}
    number = layout.number_in_name(path.rpartition("/")[2])
    return fields | own | {"number": number, "word-count": piece.words}
