"""Which of an agent's writes the book refuses, and which it leaves to the author."""

import re
from collections.abc import Iterator
from functools import partial

from vellum.core.storage.files import Files, is_litter, is_under
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import sentence_case
from vellum.desks.book.gates.writing import outline_gate
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, load_chapter, load_outline
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.guard import Objection, Write, ask, refusals

_AUTHORS_FILES = {
    layout.CONFIG: "the book's settings",
    layout.EXEMPTIONS: "the findings that you have dismissed",
    layout.VOICE_DEBT: "the voice debt, which only you may clear",
}
# These stay as text, so that a hook compiles them only when it needs them.
# A command that seems to accept a chapter, or to make it final.
_SETTLES = r"""(?ix)
      status \W .{0,200} \b (accepted|final) \b          # status: accepted
    | \b (draft|revised) [/|#] (accepted|final) \b       # sed s/draft/final/
"""
# `pivotal:` with any value but `false` or `no`.
_MARKED_PIVOTAL = r"(?imx) ^ pivotal \s* : (?! \s* (false|no) \b )"


def objections(write: Write) -> Iterator[Objection]:
    """Yields each reason to refuse an agent's write, or to ask the author about it."""
    folder, _, name = write.path.lower().rpartition("/")
    number = layout.number_in_name(name)
    if write.is_done and write.after and write.path == layout.VOICE_DEBT:
        yield from _to_debt(write.before, write.after)
    elif about := _AUTHORS_FILES.get(write.path.lower()):
        yield ask(f"{write.path} holds {about}.")
    elif folder == layout.CHAPTERS and number is not None:
        yield from _to_chapter(write, number)
    elif folder == layout.OUTLINES and number is not None:
        yield from _to_outline(write, number)
    elif is_under(folder, layout.CHAPTERS) and not is_litter(name) and name != layout.INDEX:
        if write.removes:
            yield ask(f"This removes {write.path}.")
        else:
            yield Objection(
                f"{write.path} is among the chapters, but is not named as one.",
                f"Write to {layout.CHAPTERS}/chapter-NN.md, or keep it in work/drafts/.",
            )


def _to_debt(before: Files, after: Files) -> Iterator[Objection]:
    """Asks if the write clears voice debt.

    vellum itself clears what is mended, so only the loss of what is still owed counts.
    """
    from vellum.desks.book.proofing.debt import Debt

    untouched = after.overlaid({layout.VOICE_DEBT: before.data(layout.VOICE_DEBT)})

    def open_ids(files: Files) -> set[str]:
        return {str(item.get("id")) for item in Debt(Book(files)).open}

    if open_ids(untouched) - open_ids(after):
        yield ask("This clears voice debt that has not been mended.")


def _to_outline(write: Write, number: int) -> Iterator[Objection]:
    old = write.before.load(write.path, load_outline)
    # Naming it loads every chapter, which most writes need not wait for.
    name = partial(_name_of, write.before, number)
    if old.approved:
        yield ask(f"This changes the outline of {name()}, which you have approved.")
    elif write.after is None:
        if old.pivotal or re.search(r"(?i)approved|\b(true|yes)\b", write.hint):
            yield ask(f"This may approve the outline of {name()}, or drop `pivotal`.")
    else:
        new = write.after.load(write.path, load_outline)
        if new.approved:
            yield ask(f"This approves the outline of {name()}.")
        was_pivotal = (
            _seems_pivotal(write.before, write.path) if old.document.problem else old.pivotal
        )
        if was_pivotal and not new.pivotal:
            yield _drops_pivotal(name())


def _name_of(files: Files, number: int) -> str:
    return PrintedNumbers.of(files).name(number)


def _seems_pivotal(files: Files, path: str) -> bool:
    """Whether a file that does not parse seems to say that its chapter is pivotal."""
    return bool(re.search(_MARKED_PIVOTAL, decode_roughly(files.data(path))))


def _drops_pivotal(name: str) -> Objection:
    return ask(f"This takes `pivotal` from {name}, so that it needs no blind read.")


def _to_chapter(write: Write, number: int) -> Iterator[Objection]:
    book = Book(write.before)
    exists = write.before.data(write.path) is not None
    old = write.before.load(write.path, load_chapter) if exists else None
    if not exists and number in book.chapters:
        own = book.chapters[number]
        cause = f"{sentence_case(own.printed_name)} already has a file."
        yield Objection(cause, f"Edit {own.file}.")
    elif write.after is None:
        yield from _unforeseen(write, book, number)
    elif write.removes:
        # A draft that got round the gate must be able to go again, so that is only asked.
        if old and old.has_prose and old.is_settled and old.file == book.chapters[number].file:
            yield from _outline_gate(book, number)
        yield ask(f"This removes {write.path}.")
    else:
        yield from _foreseen(write, book, old, write.after)


def _unforeseen(write: Write, book: Book, number: int) -> Iterator[Objection]:
    """Objections to a write whose result is not known beforehand, judged from its command."""
    yield from _outline_gate(book, number)
    if number in book.chapters and re.search(_SETTLES, write.hint):
        yield from _acceptance(book, number)
    if number in book.pivotal and "pivotal" in write.hint.lower():
        yield _drops_pivotal(book.chapter_name(number))


def _foreseen(write: Write, book: Book, old: Chapter | None, after: Files) -> Iterator[Objection]:
    """Objections to a write whose result is known, judged by comparing the two chapters."""
    new = after.load(write.path, load_chapter)
    number, problem = new.number, new.document.problem
    if old and old.document.problem:
        was = decode_roughly(write.before.data(write.path))
        now = decode_roughly(after.data(write.path)) if problem else new.document.body
        new_lines = set(now.split("\n")) - {*was.split("\n"), ""}
        if new_lines and any(_outline_gate(book, number)):
            # Whether this is new prose or part of the repair, only a person can tell.
            name = book.chapter_name(number)
            yield ask(f"This mends {name}, and may add prose that its gate would refuse.")
        settles = not re.search(rf"(?im)^status\s*:\W*{new.status}\b", was)
    elif problem:
        yield Objection(
            f"This would leave {write.path} unreadable at line {problem.line}. {problem.cause}",
            problem.fix,
        )
        return
    else:
        if _prose_differs(old, new):
            yield from _outline_gate(book, number)
        settles = old is None or old.status != new.status
    if new.is_settled and settles:
        yield from _acceptance(Book(after), number)
    if old and _is_pivotal(book, old) and not _is_pivotal(Book(after), new):
        yield _drops_pivotal(book.chapter_name(number))


def _prose_differs(old: Chapter | None, new: Chapter) -> bool:
    if old and old.has_prose:
        return new.prose.fingerprint != old.prose.fingerprint
    return new.has_prose


def _is_pivotal(book: Book, chapter: Chapter) -> bool:
    damaged = chapter.document.problem is not None
    return chapter.number in book.pivotal or (damaged and _seems_pivotal(book.files, chapter.file))


def _outline_gate(book: Book, number: int) -> Iterator[Objection]:
    return refusals(outline_gate(book, number))


def _acceptance(book: Book, number: int) -> Iterator[Objection]:
    from vellum.desks.book.gates.readiness import Readiness

    return refusals(Readiness(book).acceptance([number]))
