"""Which of an agent's writes the book refuses, and which it leaves to the author."""

import re
from collections.abc import Iterator
from functools import partial

from vellum.core.storage.files import Files, is_litter, is_under
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import sentence_case
from vellum.desks.book.gates.writing import outline_gate, revision_refusals
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, load_chapter, load_outline
from vellum.desks.book.model.printed import PrintedNumbers
from vellum.desks.book.writing import settled
from vellum.desks.book.writing.accepted import settled_status
from vellum.desks.guard import Objection, Write, ask, refusals

_SETTLED = ("accepted", "final")
# `pivotal:` with any value but `false` or `no`. It stays as text, so that few hooks compile it.
_MARKED_PIVOTAL = r"(?imx) ^ pivotal \s* : (?! \s* (false|no) \b )"


def objections(write: Write) -> Iterator[Objection]:
    """Yields each reason to refuse an agent's write, or to ask the author about it."""
    folder, _, name = write.path.lower().rpartition("/")
    number = layout.number_in_name(name)
    if folder == layout.REPORTS and write.by_subagent:
        from vellum.desks.book.writing import reports

        yield from reports.by_subagent(write)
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
    else:
        from vellum.desks.book.writing import authors_files, own_texts

        yield from authors_files.objections(write)
        yield from own_texts.objections(write)


def _to_outline(write: Write, number: int) -> Iterator[Objection]:
    old = write.before.load(write.path, load_outline)
    # Naming it loads every chapter, which most writes need not wait for.
    name = partial(_name_of, write.before, number)
    if old.approved:
        yield ask(f"This changes the outline of {name()}, which you have approved.")
    elif write.after is None:
        may_approve = re.search(r"(?i)approved|\b(true|yes)\b", write.hint)
        if may_approve or old.pivotal:
            command = _approval(write.before, number) if may_approve else ""
            yield ask(f"This may approve the outline of {name()}, or drop `pivotal`.", command)
    else:
        new = write.after.load(write.path, load_outline)
        if new.approved:
            yield ask(f"This approves the outline of {name()}.", _approval(write.before, number))
        was_pivotal = (
            _seems_pivotal(write.before, write.path) if old.document.problem else old.pivotal
        )
        if was_pivotal and not new.pivotal:
            yield _drops_pivotal(write.before, number)


def _name_of(files: Files, number: int) -> str:
    return PrintedNumbers.of(files).name(number)


def _approval(files: Files, number: int) -> str:
    return f"vellum outline approve {PrintedNumbers.of(files).argument(number)}"


def _seems_pivotal(files: Files, path: str) -> bool:
    """Whether a file that does not parse seems to say that its chapter is pivotal."""
    return bool(re.search(_MARKED_PIVOTAL, decode_roughly(files.data(path))))


def _drops_pivotal(files: Files, number: int) -> Objection:
    printed = PrintedNumbers.of(files)
    issue = f"This takes `pivotal` from {printed.name(number)}, so that it needs no blind read."
    return ask(issue, f"vellum outline pivotal {printed.argument(number)} --off")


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
        yield from _removal(write, book, old)
    else:
        yield from _foreseen(write, book, old, write.after)


def _removal(write: Write, book: Book, old: Chapter | None) -> Iterator[Objection]:
    """Objections to removing a file from among the chapters."""
    issue = f"This removes {write.path}."
    if old is None or old.file != book.chapters[old.number].file:
        yield ask(issue)
        return
    command = f"vellum chapter remove {old.argument}"
    # A draft that got round the gate must be able to go again, so that is only asked.
    is_settled = old.has_prose and settled_status(write.before, old.file)
    if is_settled and any(_outline_gate(book, old.number)):
        yield Objection(
            f"This removes {old.name}, which the author has accepted.",
            f"If they want it out of the book, run `{command}`, which keeps its text.",
        )
    keep = partial(settled.keep, write.before, write.path, old.number)
    yield Objection(issue, asks=True, command=command, keep=keep)


def _unforeseen(write: Write, book: Book, number: int) -> Iterator[Objection]:
    """Objections to a write whose result is not known beforehand, judged from its command."""
    yield from _outline_gate(book, number)
    status = settled.status_in(write.hint)
    if status in _SETTLED and settled_status(write.before, write.path) not in (status, "final"):
        if number in book.chapters:
            yield from _acceptance(book, number)
        yield settled.gives_status(book, number, status, "may make")
    yield from settled.losses(write, book, number)
    if number in book.pivotal and "pivotal" in write.hint.lower():
        yield _drops_pivotal(book.files, number)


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
    elif problem:
        yield Objection(
            f"This would leave {write.path} unreadable at line {problem.line}. {problem.cause}",
            problem.fix,
        )
        yield from settled.losses(write, book, number)  # If it is done, a copy is still kept.
        return
    elif _prose_differs(old, new):
        if old and old.has_prose and _has_one_file(book.files, number):
            yield from (Objection(f.issue, f.fix) for f in revision_refusals(book, number))
        else:
            yield from _outline_gate(book, number)
    if new.is_settled and settled_status(write.before, write.path) not in (new.status, "final"):
        yield from _acceptance(Book(after), number)
        yield settled.gives_status(book, number, new.status)
    yield from settled.losses(write, book, number)
    if old and old.has_prose and new.word_target not in (None, old.word_target):
        yield from _retargets(book, old, new)
    if old and _loses_pivotal(book, old, Book(after), new):
        yield _drops_pivotal(book.files, number)


def _retargets(book: Book, old: Chapter, new: Chapter) -> Iterator[Objection]:
    """Asks about a new `word-target` for a written chapter, which moves the band that judges it."""
    if (new.word_target or None) != book.word_target(old):
        is_its_length = new.word_target == old.prose.words
        command = f"vellum wordcount {old.argument} --retarget" if is_its_length else ""
        yield ask(f"This changes the word target of {old.name}, which is written.", command)


def _has_one_file(files: Files, number: int) -> bool:
    return sum(layout.number_in_name(name) == number for name in files.names(layout.CHAPTERS)) == 1


def _prose_differs(old: Chapter | None, new: Chapter) -> bool:
    if old and old.has_prose:
        return new.prose.fingerprint != old.prose.fingerprint
    return new.has_prose


def _loses_pivotal(book: Book, old: Chapter, after: Book, new: Chapter) -> bool:
    if not (old.pivotal or old.document.problem or old.approved_outline != new.approved_outline):
        return False  # Nothing in its file could do that, so the other chapters need not be read.
    return _is_pivotal(book, old) and not _is_pivotal(after, new)


def _is_pivotal(book: Book, chapter: Chapter) -> bool:
    damaged = chapter.document.problem is not None
    return chapter.number in book.pivotal or (damaged and _seems_pivotal(book.files, chapter.file))


def _outline_gate(book: Book, number: int) -> Iterator[Objection]:
    return refusals(outline_gate(book, number))


def _acceptance(book: Book, number: int) -> Iterator[Objection]:
    from vellum.desks.book.gates.readiness import Readiness

    return refusals(Readiness(book).acceptance([number]))
