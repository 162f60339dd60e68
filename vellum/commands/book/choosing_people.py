"""Takes the author through the people that `bible suggest` found."""

from enum import Enum, auto

from vellum.commands.command import Call
from vellum.commands.result import Line
from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, listed, slug
from vellum.desks.book.cast.names import who_is
from vellum.desks.book.cast.people import Person
from vellum.desks.book.writing.pack import find_character

_QUESTION = "[a]ccept, [m]erge, [r]ename, [s]kip, [A]ccept the rest, [q]uit and keep? [a]"
_WHO = "Who are they? (a name accepted here, or in the bible)"


class _Choice(Enum):
    ACCEPT = auto()
    MERGE = auto()
    RENAME = auto()
    SKIP = auto()
    ACCEPT_THE_REST = auto()
    QUIT = auto()


_CHOICES = {
    "": _Choice.ACCEPT,
    "a": _Choice.ACCEPT,
    "y": _Choice.ACCEPT,
    "m": _Choice.MERGE,
    "r": _Choice.RENAME,
    "s": _Choice.SKIP,
    "n": _Choice.SKIP,
    "A": _Choice.ACCEPT_THE_REST,
    "q": _Choice.QUIT,
}
"""By the answer's first letter. Case matters only for `A`."""


def review(call: Call, people: list[Person]) -> tuple[list[Person], dict[str, list[str]]]:
    """Asks about each person. Returns those to add, and new aliases by bible entry's id."""
    session = _Review(call)
    for index, person in enumerate(people):
        call.face.show(_introduction(person, f"{index + 1} of {len(people)}"))
        choice = session.decide(person)
        if choice is _Choice.ACCEPT_THE_REST:
            session.accepted += people[index:]
        if choice in (_Choice.ACCEPT_THE_REST, _Choice.QUIT):
            break
    return session.accepted, session.aliases


def _introduction(person: Person, position: str) -> list[Line]:
    file, line, quote = person.sample
    also = f"; also {listed(person.aliases)}" if person.aliases else ""
    named = f"named {counted(person.times, 'time')} in {counted(len(person.chapters), 'chapter')}"
    return [
        Line(f"\n{person.name}  ({position})", "title"),
        Line(f"  {named}{also}"),
        Line(f"  {quote}\n  {file}:{line}", "quiet"),
    ]


class _Review:
    """What the author has decided so far."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._book = call.book
        self.accepted: list[Person] = []
        self.aliases: dict[str, list[str]] = {}

    def decide(self, person: Person) -> _Choice:
        """Asks until the author makes a choice that can be carried out, and returns it."""
        while True:
            letter = self._call.ask("choice", _QUESTION)[:1]
            choice = _CHOICES.get(letter) or _CHOICES.get(letter.lower())
            if choice is None:
                continue
            try:
                if choice is _Choice.ACCEPT:
                    self.accepted.append(person)
                elif choice is _Choice.MERGE:
                    self._merge(person, self._call.ask("who", _WHO))
                elif choice is _Choice.RENAME:
                    self._rename(person, self._call.ask("name", "Their name in the bible?"))
            except VellumError as error:
                self._call.face.show([Line(str(error), "bad")])
                continue
            return choice

    def _rename(self, person: Person, name: str) -> None:
        taken = {f"character-{slug(p.name)}" for p in self.accepted} | {*self._book.bible.by_id}
        if not slug(name) or f"character-{slug(name)}" in taken:
            raise VellumError("That name is empty or taken.", "To join two people, merge them.")
        aliases = (alias for alias in (person.name, *person.aliases) if alias != name)
        self.accepted.append(person._replace(name=name, aliases=tuple(aliases)))

    def _merge(self, person: Person, typed: str) -> None:
        """Makes this person's names aliases of someone accepted here, or else in the bible."""
        names = (person.name, *person.aliases)
        if who := who_is(typed, {p.name: (p.name, *p.aliases) for p in self.accepted}):
            self.accepted = [p.joined(names) if p.name == who else p for p in self.accepted]
        else:
            self.aliases.setdefault(find_character(self._book, typed).id, []).extend(names)
