"""`vellum scene move`."""

from collections.abc import Sequence

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, sentence_case
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.typed import TypedBlock, TypedPage, bodies_of, private_remains
from vellum.desks.book.revising import scenes
from vellum.desks.book.revising.renumbering.action import Proposal, with_places
from vellum.desks.book.revising.renumbering.inheriting import Added
from vellum.desks.book.revising.renumbering.places import Place
from vellum.desks.book.revising.renumbering.rules import fact_may_have_moved
from vellum.desks.book.revising.scenes import Scene


def move_scene(book: Book, old: int, number: int, new: int, place: int | None) -> Proposal:
    """Scene `number` of chapter `old` as scene `place` of chapter `new`, or as its last."""
    source, target = book.chapter(old), book.chapter(new)
    page, other = scenes.page_of(source), scenes.page_of(target)
    own = scenes.scenes_of(source, page)
    scene = scenes.require_scene(book, source, own, number)
    there = [s for s in own if s != scene] if old == new else scenes.scenes_of(target, other)
    place = len(there) + 1 if place is None else place
    if not 1 <= place <= len(there) + 1:
        fix = f"Give a number from 1 to {len(there) + 1}."
        raise VellumError(f"There is no place for a scene {place} in {target.name}.", fix)
    if (old, number) == (new, place):
        fix = "Say where it goes, with --to CHAPTER, --as SCENE or both."
        raise VellumError(f"It is scene {place} of {source.name} already.", fix)
    remarks = [f"The scene has {counted(scene.words, 'word')}, and opens “{scene.opening}”"]
    what = f"move scene {number} of {source.name}"
    if old == new:
        there.insert(place - 1, scene)
        bodies = bodies_of([_reordered(page, own, there)])
        scenes.require_same_prose([source], bodies)
        places = with_places(book, {old: [Place(old, body=bodies[0])]})
        return Proposal(f"{what} to be its scene {place}", places, remarks)
    moving = page.blocks[scene.start : scene.stop]
    received = _with_scene(other, there, place, moving, scenes.usual_break(book, (other, page)))
    left, grown = bodies_of([_without(page, scene), received])
    scenes.require_same_prose([source, target], [left, grown])
    if len(own) == 1:
        remarks.append(f"{sentence_case(source.name)} is left without prose.")
    if old in book.pivotal and new not in book.pivotal:
        remarks.append(f"It leaves a pivotal chapter, so it may make {target.name} one too.")
    later = [s.line for s in own if s.line > scene.line]
    cast = _cast_gained(book, source, target, range(scene.line, min(later, default=10**9)))
    changed = {
        old: [Place(old, body=left, fields=_target(book, source, -scene.words))],
        new: [Place(new, body=grown, fields=cast | _target(book, target, scene.words))],
    }
    doubts = fact_may_have_moved(book, {old: new})
    why = f"{what} to be scene {place} of {target.name}"
    return Proposal(why, with_places(book, changed), remarks, doubts)


def _reordered(page: TypedPage, now: Sequence[Scene], order: Sequence[Scene]) -> TypedPage:
    """The page with its scenes in another order. The breaks stay where they are."""
    blocks = list(page.blocks)
    for slot, scene in reversed(list(zip(now, order, strict=True))):
        blocks[slot.start : slot.stop] = page.blocks[scene.start : scene.stop]
    return page._replace(blocks=tuple(blocks))


def _without(page: TypedPage, scene: Scene) -> TypedPage:
    """The page without a scene, and without one of the breaks beside it."""
    above, below = list(page.blocks[: scene.start]), list(page.blocks[scene.stop :])
    if above:
        above[-1:] = private_remains(above[-1])
    elif below and below[0].kind is Kind.BREAK:
        below[:1] = private_remains(below[0])
    return page._replace(blocks=(*above, *below))


def _with_scene(
    page: TypedPage,
    there: Sequence[Scene],
    place: int,
    moving: Sequence[TypedBlock],
    parting: TypedBlock,
) -> TypedPage:
    if place <= len(there):
        index, added = there[place - 1].start, (*moving, parting)
    elif there:
        index, added = there[-1].stop, (parting, *moving)
    else:
        index, added = 0, tuple(moving)
    return page._replace(blocks=(*page.blocks[:index], *added, *page.blocks[index:]))


def _target(book: Book, chapter: Chapter, gained: int) -> dict[str, object]:
    """A chapter's target, changed by as many words as the chapter is."""
    target = book.word_target(chapter)
    # An empty chapter's target is for the prose that is still to come, such as this scene.
    if target is None or not chapter.has_prose or target + gained < 1:
        return {}
    return {"word-target": target + gained}


def _cast_gained(book: Book, source: Chapter, target: Chapter, lines: range) -> dict[str, object]:
    """The target's cast lists, with those of the source's cast who are named on these lines."""
    reading = ProseScans(book)
    scan, sightings = reading.scan(source), reading.sightings(source)
    named = {
        who
        for who in sightings.candidates
        if any(scan.place(start, "").line in lines for start, *_ in sightings.of(who))
    }
    named.add(source.pov)
    fields: dict[str, object] = {}
    for name in ("characters", "flashback", "mentions"):
        present = getattr(target, name)
        listed = (*present, *target.characters) if name == "mentions" else present
        added = [who for who in getattr(source, name) if who in named and who not in listed]
        if added:
            fields[name] = Added(added)
    return fields
