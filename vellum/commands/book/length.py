"""`vellum wordcount` and `vellum genre`."""

import re
from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result, Table, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.core.wording import counted, shortened
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.genres import MEASURES, Band, Genre, Genres
from vellum.desks.book.proofing.length_check import measure
from vellum.desks.registry import find_project


@command(
    "wordcount",
    arg("chapters", "numbers, ranges or paths (default: all)", nargs="*", metavar="CHAPTER"),
    flag("--write", "update each chapter's `word-count`"),
    flag("--retarget", "set each chapter's `word-target` to its length today"),
    arg("--genre", "measure against this genre, not the book's own"),
    flag("--strict", "fail on a chapter outside the genre's profile too"),
    example="vellum wordcount 1-3 --genre thriller",
    personal=lambda args: args.retarget,
)
def wordcount(call: Call) -> Result:
    """Count the words, against targets and the genre.

    Counts what a reader would read: no frontmatter, comments, title or markup.
    """
    args, book = call.args, call.book
    numbers = layout.select(args.chapters, book.chapters) if args.chapters else list(book.chapters)
    if args.genre:
        Genres(book.files).require(args.genre)
    written: tuple[str, ...] = ()
    told = {}
    if args.write or args.retarget:
        from vellum.desks.book.writing.chapters import write_counts

        outcome = write_counts(call.root, numbers, counts=args.write, targets=args.retarget)
        written, told = outcome.written, {"message": outcome.message}
        book = Book.at(call.root)
    chapters = [book.chapter(number) for number in numbers]
    lengths = measure(book, chapters, args.genre)
    check, total = lengths.check(book, strict=args.strict), sum(c.prose.words for c in chapters)
    header = ("#", "title", "words", "target", "dialogue", "scenes")
    view: list[Block] = [
        Table(header, [_row(book, chapter) for chapter in chapters], ("#", *header[2:])),
        Line(f"{counted(total, 'word')} in {counted(len(chapters), 'chapter')}", "title"),
        *(Line(f"wrote {path}", "quiet") for path in written),
        Findings(check.findings),
    ]
    data = {
        "total": total,
        "genre": lengths.genre.name if lengths.genre else None,
        "chapters": [_chapter_json(book, chapter) for chapter in chapters],
        "written": written,
        **told,
    }
    return Result(check.passed, view, check.findings, data)


def _row(book: Book, chapter: Chapter) -> tuple[object, ...]:
    prose, target = chapter.prose, book.word_target(chapter)
    return (
        chapter.number,
        shortened(": ".join(filter(None, (chapter.label, chapter.title))), 40),
        "?" if chapter.document.problem else f"{prose.words:,}",
        f"{target:,}" if target else "none",
        f"{prose.dialogue_ratio:.0%}",
        len(prose.scenes),
    )


def _chapter_json(book: Book, chapter: Chapter) -> dict[str, object]:
    return {
        "number": chapter.number,
        "label": chapter.label or None,
        "file": chapter.file,
        "words": chapter.prose.words,
        "target": book.word_target(chapter),
        "dialogue_ratio": round(chapter.prose.dialogue_ratio, 4),
        "scenes": chapter.prose.scenes,
    }


def _known_genres(call: Call) -> Genres:
    return Genres(Files(find_project(call.folder, "book") or call.folder))


def _profiles(genres: list[Genre]) -> Table:
    return Table(("genre", "chapter words", "dialogue", "scene words"), genres)


@command("genre list", example="vellum genre list", personal=False)
def genre_list(call: Call) -> Result:
    """List the built-in profiles and your own."""
    genres = list(_known_genres(call).all.values())
    return Result(True, [_profiles(genres)], data={"genres": [genre.to_json() for genre in genres]})


@command(
    "genre show",
    arg("name", "default: the book's own", nargs="?", metavar="NAME"),
    example="vellum genre show mystery",
    personal=False,
)
def genre_show(call: Call) -> Result:
    """Show one profile."""
    name = call.args.name or call.book.story.genre
    if not name:
        raise VellumError("The book has no genre.", "Pick one with `vellum genre set NAME`.")
    genre = _known_genres(call).require(name)
    return Result(True, [_profiles([genre])], data={"genre": genre.to_json()})


@command(
    "genre set",
    arg("name", "the genre", metavar="NAME"),
    example="vellum genre set mystery",
    personal=True,
)
def genre_set(call: Call) -> Result:
    """Set the book's genre, in kb/story.md."""
    from vellum.desks.book.proofing.choosing_genre import set_genre

    return outcome_result(set_genre(call.root, call.args.name))


def _band(typed: str) -> Band:
    match = re.fullmatch(r"(\d*\.?\d+)%?[-–:](\d*\.?\d+)(%?)", typed.replace(",", ""))
    if not match or float(match[1]) > float(match[2]):
        raise VellumError("give a low and a high bound, such as 800-2000 or 30-50%")
    bounds = (float(bound) / (100 if match[3] else 1) for bound in match.group(1, 2))
    return Band(*(int(bound) if bound.is_integer() else bound for bound in bounds))


@command(
    "genre define",
    arg("name", "what to call it", metavar="NAME"),
    arg(
        "--from", "measure this book, or folder of chapters", dest="model", type=Path, metavar="DIR"
    ),
    arg("--chapter-words", "such as 2000-4000", type=_band, metavar="LOW-HIGH"),
    arg("--dialogue", "such as 0.3-0.5", type=_band, metavar="LOW-HIGH"),
    arg("--scene-words", "such as 600-1500", type=_band, metavar="LOW-HIGH"),
    example="vellum genre define like-my-last --from ../last-book",
    personal=True,
)
def genre_define(call: Call) -> Result:
    """Write a profile of your own to kb/genres.toml."""
    from vellum.desks.book.proofing.choosing_genre import define_genre

    bands = {name: band for name in MEASURES if (band := getattr(call.args, name))}
    return outcome_result(define_genre(call.root, call.args.name, bands, call.args.model))
