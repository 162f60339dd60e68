"""`vellum chapter set`."""

from collections.abc import Mapping, Sequence

from vellum.core.checks.errors import VellumError
from vellum.core.wording import did_you_mean, listed, slug
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import OMNISCIENT, Chapter
from vellum.desks.book.model.entries import Character
from vellum.desks.book.revising.renumbering.action import Proposal, with_places
from vellum.desks.book.revising.renumbering.inheriting import Added
from vellum.desks.book.revising.renumbering.places import Place

FIELDS = ("title", "pov", "part", "label")


def assignments(typed: Sequence[str]) -> dict[str, str]:
    """Reads `FIELD=VALUE` words. Raises for any other word, or a field that cannot be set."""
    values = {}
    for word in typed:
        name, equals, value = word.partition("=")
        name = name.strip().lower()
        if not equals:
            fix = 'Put quotes round a value of several words: title="The Ferry".'
            raise VellumError(f"“{word}” is not of the form FIELD=VALUE.", fix)
        if name not in FIELDS:
            fix = f"{did_you_mean(name, FIELDS)}It sets {listed(FIELDS)}."
            raise VellumError(f"`chapter set` has no field “{name}”.", fix)
        values[name] = " ".join(value.split())
    return values


def setting(book: Book, numbers: Sequence[int], values: Mapping[str, str]) -> Proposal:
    """These chapters with these fields."""
    if len(numbers) > 1 and (values.get("title") or values.get("label")):
        raise VellumError("A title or a label belongs to one chapter.", "Name just one.")
    if "pov" in values:
        values = {**values, "pov": _character(book, values["pov"])}
    changed = {number: [_place(book.chapter(number), values)] for number in numbers}
    shown = {**values, "pov": book.bible.name_of(values.get("pov", ""))}
    what = listed(f"{name} to “{shown[name]}”" for name in values)
    whose = book.printed.names(numbers) if numbers[1:] else book.chapters[numbers[0]].name
    is_new = any(place.fields for [place] in changed.values())
    remarks = []
    if (heading := book.chapters[numbers[0]].prose.title) and values.get(
        "title", heading
    ) != heading:
        remarks.append(f"The heading “{heading}” stays at the top of its file, and is not printed.")
    places = with_places(book, changed) if is_new else None
    return Proposal(f"set the {what} in {whose}", places, remarks)


def _place(chapter: Chapter, values: Mapping[str, str]) -> Place:
    if chapter.document.problem:
        raise chapter.document.problem
    fields: dict[str, object] = {k: v for k, v in values.items() if v != getattr(chapter, k)}
    pov = values.get("pov", OMNISCIENT)
    if pov != OMNISCIENT and chapter.has_cast() and pov not in chapter.characters:
        fields["characters"] = Added([pov])
    if "title" in fields and not fields["title"] and chapter.prose.title:
        cause = "The heading that opens it is its title when no other is given."
        raise VellumError(cause, "Delete the heading in your editor.", file=chapter.file)
    return Place(chapter.number, fields=fields)


def _character(book: Book, typed: str) -> str:
    """The id of the character with this id, name or alias, or else with these words in a name."""
    wanted = slug(typed)
    if wanted in ("", OMNISCIENT):
        return OMNISCIENT
    pages = book.bible.of(Character)
    names = {page.id: [slug(name) for name in (page.name, *page.entry.aliases)] for page in pages}
    words = set(wanted.split("-"))
    found = (
        [who for who in names if who == wanted]
        or [who for who in names if wanted in names[who]]
        or [who for who in names if any(words <= set(n.split("-")) for n in (who, *names[who]))]
    )
    if len(found) == 1:
        return found[0]
    if found:
        people = listed((f"{book.bible.name_of(who)} ({who})" for who in found), "or")
        raise VellumError(f"“{typed}” could be {people}.", "Give the whole name, or the id.")
    known = [name for page in pages for name in (page.name, *page.entry.aliases)]
    hint = did_you_mean(typed, [*known, *(word for name in known for word in name.split())])
    fix = f"{hint}`vellum bible suggest` finds the people in the prose, or give pov={OMNISCIENT}."
    raise VellumError(f"No character in the bible is called “{typed}”.", fix)
