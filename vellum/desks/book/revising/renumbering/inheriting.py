"""What a new, split or joined chapter takes from the chapters that it comes from."""

from collections.abc import Mapping

from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import OMNISCIENT, STATUSES, Chapter
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.revising.renumbering.places import Place

Fields = dict[str, object]
_LISTS = ("characters", "mentions", "flashback", "promises-advanced", "custody")


class Added(list[str]):
    """As a field's value: items to add to the list, which otherwise stays as it was typed."""


def _listed(chapter: Chapter, field: str) -> tuple[str, ...]:
    names: tuple[str, ...] = getattr(chapter, field.replace("-", "_"))
    return names


def first_fields(book: Book, number: int, place: Place) -> Fields:
    """The frontmatter of a new file."""
    words = Prose(place.body or "").words
    fields: Fields = {
        "number": number,
        "status": "draft" if words else "outlined",
        "pov": OMNISCIENT,
        **{name: [] for name in ("characters", "mentions", "promises-advanced")},
    }
    if place.split_from is not None:
        source = book.chapters[place.split_from]
        fields["status"] = source.status or fields["status"]
        fields["pov"] = source.pov or OMNISCIENT
        fields |= {name: _listed(source, name) for name in _LISTS if source.states(name)}
        if place.split_from in book.pivotal:
            fields["pivotal"] = True
    if book.default_word_target is None:
        fields["word-target"] = "none"
    return fields | {"word-count": words}


def joined_fields(book: Book, place: Place) -> Fields:
    """The fields that change in a chapter because it absorbs others."""
    own = book.chapters.get(place.old) if place.old is not None else None
    sources = [book.chapters[n] for n in (place.old, *place.absorbs) if n is not None]
    fields: Fields = {}
    present = {who for source in sources for who in source.characters}
    for name in _LISTS:
        had = _listed(own, name) if own else ()
        offered = dict.fromkeys(item for source in sources for item in _listed(source, name))
        needless = {*had, *(present if name == "mentions" else ())}
        if added := [item for item in offered if item not in needless]:
            fields[name] = Added(added)
    # A chapter is only as far on as the least finished part of it.
    statuses = [source.status for source in sources if source.status and source.has_prose]
    if statuses:
        fields["status"] = min(statuses, key=STATUSES.index)
    if place.old not in book.pivotal and not set(book.pivotal).isdisjoint(place.absorbs):
        fields["pivotal"] = True
    return fields


def shared_targets(book: Book, places: Mapping[int, Place]) -> dict[int, int | str]:
    """The `word-target` of each split or joined chapter, by its new number.

    A split shares a target out by length, and a join adds targets up.
    """
    heirs: dict[int, list[int]] = {}
    for number, place in places.items():
        for old in (place.old, place.split_from, *place.absorbs):
            if old is not None:
                heirs.setdefault(old, []).append(number)
    shares: dict[int, list[int | None]] = {}
    for old, numbers in heirs.items():
        if len(numbers) == 1 and places[numbers[0]].old == old and not places[numbers[0]].absorbs:
            continue
        target = book.word_target(book.chapters[old])
        lengths = [max(_words(book, places[number]), 1) for number in numbers]
        for number, length in zip(numbers, lengths, strict=True):
            share = max(round(target * length / sum(lengths)), 1) if target else None
            shares.setdefault(number, []).append(share)
    return {n: "none" if None in each else sum(filter(None, each)) for n, each in shares.items()}


def _words(book: Book, place: Place) -> int:
    if place.body is None and place.old is not None:
        return book.chapters[place.old].prose.words
    return Prose(place.body or "").words
