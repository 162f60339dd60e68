"""`vellum wordcount`."""

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result, Table
from vellum.core.wording import counted, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.genres import Genres
from vellum.desks.book.proofing.length_check import measure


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
    args = call.args
    book = call.book
    numbers = call.chapter_numbers(args.chapters) or list(book.chapters)
    if args.genre:
        Genres(book.files).require(args.genre)
    written: tuple[str, ...] = ()
    message_field = {}
    if args.write or args.retarget:
        from vellum.desks.book.writing.chapters import write_counts

        outcome = write_counts(call.root, numbers, counts=args.write, targets=args.retarget)
        written = outcome.written
        message_field = {"message": outcome.message}
        book = Book.at(call.root)
    chapters = [book.chapter(number) for number in numbers]
    lengths = measure(book, chapters, args.genre)
    check = lengths.check(book, strict=args.strict)
    total = sum(chapter.prose.words for chapter in chapters)
    header = ("#", "title", "words", "target", "dialogue", "scenes")
    rows = [_row(book, chapter) for chapter in chapters]
    table = Table(header, rows, ("#", *header[2:]))
    if book.printed.differ:
        rows = [(*row, chapter.id) for row, chapter in zip(rows, chapters, strict=True)]
        table = Table((*header, "file"), rows, ("#", *header[2:]))
    view: list[Block] = [
        table,
        Line(f"{counted(total, 'word')} in {counted(len(chapters), 'chapter')}", "title"),
        *(Line(f"wrote {path}", "quiet") for path in written),
        Findings(check.findings),
    ]
    data = {
        "total": total,
        "genre": lengths.genre.name if lengths.genre else None,
        "chapters": [_chapter_json(book, chapter) for chapter in chapters],
        "written": written,
        **message_field,
    }
    return Result(check.passed, view, check.findings, data)


def _row(book: Book, chapter: Chapter) -> tuple[object, ...]:
    prose = chapter.prose
    target = book.word_target(chapter)
    return (
        book.printed.by_file.get(chapter.number, ""),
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
