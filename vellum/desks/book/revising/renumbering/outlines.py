"""The outlines of chapters that are split or joined."""

import re

from vellum.core.formats.editing import new_document, set_fields
from vellum.core.storage.change import Change
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Outline
from vellum.desks.book.revising.renumbering.places import Plan
from vellum.desks.book.revising.revision import with_body


def stage_outlines(change: Change, before: Book, plan: Plan) -> None:
    """Gives each half of a split an outline, and a joined chapter the beats of all its parts.

    `change` has the chapters and outlines under their new numbers already.
    """
    after = Book(change.view())
    for number, place in plan.places.items():
        olds = (place.split_from, *place.absorbs)
        sources = [before.outlines[old] for old in olds if old in before.outlines]
        if sources:
            _stage_merged(change, after, number, sources)
    after = Book(change.view())
    for number, place in plan.places.items():
        family = plan.halves(place.old if place.split_from is None else place.split_from)
        if number in after.outlines and (place.absorbs or len(family) > 1):
            _stage_fields(change, after, number, family)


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
    if not ours or not theirs:
        return f"{body.rstrip()}\n\n{other.strip()}\n"
    count = len(re.findall(r"(?m)^\d+[.)]\s", ours[1]))
    beats = re.sub(r"(?m)^\d{1,9}(?=[.)]\s)", lambda m: str(int(m[0]) + count), theirs[1].strip())
    rest = (body[ours.end() :], other[: theirs.start()], other[theirs.end() :])
    below = "".join(f"\n{piece.strip()}\n" for piece in rest if piece.strip())
    return f"{body[: ours.end()].rstrip()}\n{beats}\n{below}"


def _stage_fields(change: Change, after: Book, number: int, family: list[int]) -> None:
    """Gives an outline its chapter's target, and only the verbatim lines that are its own."""
    outline, chapter = after.outlines[number], after.chapters[number]
    if outline.word_target is not None and chapter.word_target is not None:
        set_fields(change, outline.file, {"word-target": chapter.word_target or "none"})

    def holder(line: str) -> int:
        return next((n for n in family if after.chapters[n].prose.echoes(line)), family[0])

    if len(family) > 1:
        lines = [line for line in outline.verbatim if holder(line) == number]
        if len(lines) != len(outline.verbatim):
            set_fields(change, outline.file, {"verbatim": lines})
