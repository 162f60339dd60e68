"""The outlines of chapters that are split, joined or changed."""

import re
from itertools import count

from vellum.core.formats.editing import new_document, set_fields
from vellum.core.patterns import regex
from vellum.core.storage.change import Change
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, Outline
from vellum.desks.book.prose.printed_fields import comments_of
from vellum.desks.book.revising.renumbering.passages import Passages
from vellum.desks.book.revising.renumbering.places import Plan
from vellum.desks.book.revising.revision import with_body

_NUMBER = regex(r"(?m)^\d+(?=[.)]\s)")


def stage_outlines(change: Change, before: Book, plan: Plan) -> None:
    """Gives each half of a split an outline, and a joined chapter the beats of all its parts.

    `change` has the chapters and outlines under their new numbers already.
    """
    after = Book(change.view())
    for number, place in plan.places.items():
        sources = [before.outlines[old] for old in place.absorbs if old in before.outlines]
        if place.split_from in before.outlines:
            # Its lines stay with the first half, until `stage_verbatim` has looked for them.
            sources.insert(0, before.outlines[place.split_from]._replace(verbatim=()))
        if sources:
            _stage_merged(change, after, number, sources)
        outline = after.outlines.get(number)
        if outline and place.old is not None and not outline.document.problem:
            _stage_echoes(change, outline, before.chapters[place.old], after.chapters[number])


def _stage_echoes(change: Change, outline: Outline, then: Chapter, now: Chapter) -> None:
    """Changes an outline's title and target with its chapter's, where it only repeated them."""
    if outline.title and outline.title == then.title != now.title:
        comments = comments_of(outline.document.fields.get("title"))
        set_fields(change, outline.file, {"title": f"{now.title} {comments}".strip()})
    is_repeated = outline.word_target is not None and then.word_target in (
        None,
        outline.word_target,
    )
    if is_repeated and now.word_target != then.word_target:
        set_fields(change, outline.file, {"word-target": now.word_target or "none"})


def _stage_merged(change: Change, after: Book, number: int, sources: list[Outline]) -> None:
    own, chapter = after.outlines.get(number), after.chapters[number]
    every = [own, *sources] if own else sources
    for outline in every:
        if outline.document.problem:
            raise outline.document.problem
    body = every[0].document.body
    for outline in every[1:]:
        body = _with_beats(body, outline.document.body)
    fields = {
        "approved": all(outline.approved for outline in every),
        "pivotal": any(outline.pivotal for outline in every),
        "verbatim": list(dict.fromkeys(line for outline in every for line in outline.verbatim)),
    }
    if own:
        change.edit(own.file, with_body(change.staged(own.file) or b"", own.file, body))
        held = {"approved": own.approved, "pivotal": own.pivotal, "verbatim": [*own.verbatim]}
        set_fields(change, own.file, {k: v for k, v in fields.items() if v != held[k]})
        return
    path = layout.outline_path(number)
    change.create(path, new_document({"chapter": number, "title": chapter.title} | fields, body))
    set_fields(change, chapter.file, {"approved-outline": path})


def _beats_section(body: str) -> re.Match[str] | None:
    """Finds the `Beats` section. Its first group is what stands under the heading."""
    return re.search(r"(?ims)^#{1,2}\s+beats[^\n]*\n?(.*?)(?=^#{1,2}\s|\Z)", body)


def _with_beats(body: str, other: str) -> str:
    """An outline's body with another's beats after its own, and the rest of the other below."""
    ours, theirs = _beats_section(body), _beats_section(other)
    if other.strip() in body:
        return body
    if not ours or not theirs:
        return f"{body.rstrip()}\n\n{other.strip()}\n"
    own = {_unnumbered(line) for line in body.split("\n")}
    # The halves of a split have the same beats, which joining them again must not repeat.
    added = [line for line in theirs[1].strip().split("\n") if _unnumbered(line) not in own]
    numbers = count(len(_NUMBER.findall(ours[1])) + 1)
    beats = "".join(_NUMBER.sub(lambda _: str(next(numbers)), line) + "\n" for line in added)
    notes = (other[: theirs.start()], other[theirs.end() :])
    rest = (body[ours.end() :], *(note for note in notes if note.strip() not in body))
    below = "".join(f"\n{piece.strip()}\n" for piece in rest if piece.strip())
    return f"{body[: ours.end()].rstrip()}\n{beats}{below}"


def _unnumbered(line: str) -> str:
    return _NUMBER.sub("", line).strip()


def stage_verbatim(change: Change, passages: Passages) -> None:
    """Gives each `verbatim` line to the outline of the chapter that now holds it, if it has one."""
    outlines = Book(change.view()).outlines
    lines = {n: list(o.verbatim) for n, o in outlines.items() if not o.document.problem}
    for number in lines.keys() & passages.destinations.keys():
        for line in outlines[number].verbatim:
            home = passages.home(number, line)
            if home != number and home in lines:
                lines[number].remove(line)
                lines[home] += [] if line in lines[home] else [line]
    for number, own in lines.items():
        if own != list(outlines[number].verbatim):
            set_fields(change, outlines[number].file, {"verbatim": own})
