"""`vellum read diff`, `carry`, `adopt` and `restore`."""

from collections.abc import Iterator

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Difference, Line, Result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, sentence_case
from vellum.desks.book.prose.diff import in_context
from vellum.desks.book.reads import verdicts
from vellum.desks.book.reads.changes import Changes, changes_since
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.gate import read_check
from vellum.desks.book.reads.subject import Subject, parse_subject

_ABOUT = "blind N, for one chapter, or beta, for the book"
_CHAPTER = arg("chapter", "the chapter of a blind read", nargs="?", metavar="N")
_SUBJECT = (arg("kind", _ABOUT, choices=("blind", "beta")), _CHAPTER)
_SUBJECT_OR_ALL = (
    arg("kind", _ABOUT, choices=("blind", "beta"), nargs="?"),
    _CHAPTER,
    flag("--all", "every read that needs it"),
)


def _subject(call: Call) -> Subject:
    return parse_subject(call.args.kind, call.args.chapter, call.chapter_place)


def _subject_or_all(call: Call) -> Subject | None:
    if bool(call.args.kind) == call.args.all:  # Both were given, or neither.
        raise VellumError("Say which read.", "Give `beta`, `blind N` or `--all`.")
    return None if call.args.all else _subject(call)


@command("read diff", *_SUBJECT, example="vellum read diff blind 12", personal=False)
def diff(call: Call) -> Result:
    """Show, word by word, what no reader has read as it stands.

    Also shows how much of the allowance for `read carry` is used.
    """
    read = Read(call.book, _subject(call))
    changes = changes_since(read)
    if changes is None and read.report is None:
        raise VellumError(f"There is no report of {read.name}.", f"Run {read.how_to_get_one}.")
    unseen = [Line("No verdict is tied to a text yet, so there is nothing to compare.")]
    data = {"binding": read.binding, "readings": [_changes_json(changes)] if changes else []}
    view = list(_shown(read, changes)) if changes else unseen
    return Result(True, view, read_check(read).findings, data)


def _shown(read: Read, changes: Changes) -> Iterator[Block]:
    who = f"{changes.reader} read it" if changes.reader else "the report was adopted"
    since = f"since {who} on {changes.date}"
    if not changes.chapters:
        is_extended = read.coverage and read.coverage.extenders
        yield Line(
            f"Every change {since} has been read."
            if is_extended
            else f"Nothing has changed {since}."
        )
        return
    yield Line(sentence_case(since), "title")
    for chapter in changes.chapters:
        sizes = f"{counted(chapter.size.put_in, 'word')} in, {chapter.size.taken_out:,} out"
        if chapter.allowance:
            sizes += f"; {chapter.used:,} of the {chapter.allowance:,} allowed"
        name = chapter.name if chapter.chapter is None else sentence_case(chapter.name)
        yield from (Line(""), Line(f"{name}: {sizes}", "title"))
        yield from (Difference(list(in_context(passage))) for passage in chapter.passages)
    yield Line("")
    if changes.obstacle:
        yield Line(f"This cannot be carried: {changes.obstacle}.", "bad")
    elif changes.is_carried:
        yield Line("The verdict has been carried over these changes.", "good")
    else:
        yield Line(f"This can be carried: `vellum read carry {read.typed} --reason TEXT`.")


def _changes_json(changes: Changes) -> dict[str, object]:
    return {
        "reader": changes.reader or None,
        "date": changes.date,
        "can_carry": not changes.obstacle,
        "obstacle": changes.obstacle or None,
        "chapters": [
            {
                "number": chapter.chapter,
                "inserted": chapter.size.put_in,
                "deleted": chapter.size.taken_out,
                "allowance": chapter.allowance,
                "passages": [
                    [p._asdict() for p in in_context(passage)] for passage in chapter.passages
                ],
            }
            for chapter in changes.chapters
        ],
    }


@command(
    "read carry",
    *_SUBJECT_OR_ALL,
    arg("--reason", "what changed; this goes in the manifest", required=True, metavar="TEXT"),
    example='vellum read carry beta --reason "Fixed typos."',
    personal=True,
)
def carry(call: Call) -> Result:
    """Keep a verdict after small changes, on your own signature.

    You may sign for titles, pictures and matter, and in each chapter for edits and cuts of up to
    `carry_limit` of its words, or 50 words if that is more. A move needs a reader.
    """
    return outcome_result(verdicts.carry(call.root, _subject_or_all(call), call.args.reason))


@command("read adopt", *_SUBJECT_OR_ALL, example="vellum read adopt blind 12", personal=True)
def adopt(call: Call) -> Result:
    """Vouch that a report from elsewhere is about the text as it is now."""
    subject = _subject_or_all(call)
    return outcome_result(verdicts.adopt(call.root, [subject] if subject else None))


@command("read restore", *_SUBJECT, example="vellum read restore beta", personal=False)
def restore(call: Call) -> Result:
    """Write a report again from the journal, after it was edited, lost or merged."""
    return outcome_result(verdicts.restore(call.root, _subject(call)))
