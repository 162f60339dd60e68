"""Takes the author through the people that `bible suggest` found."""

from vellum.commands.command import Call
from vellum.commands.result import Line
from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, listed, slug
from vellum.desks.book.cast.names import who_is
from vellum.desks.book.cast.people import Person
from vellum.desks.book.writing.pack import find_character

_QUESTION = "[a]ccept, [m]erge, [r]ename, [s]kip, [A]ccept the rest, [q]uit and keep? [a]"
_WHO = "Who are they? (a name accepted here, or in the bible)"


def review(call: Call, people: list[Person]) -> tuple[list[Person], dict[str, list[str]]]:
    """The people to add, and more names for those whom the bible has."""
    session = _Review(call)
    for index, person in enumerate(people):
        call.face.show(_introduction(person, f"{index + 1} of {len(people)}"))
        answer = session.decide(person)
        if answer == "A":
            session.accepted += people[index:]
        if answer in ("A", "q"):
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
    def __init__(self, call: Call) -> None:
        self._call = call
        self._book = call.book
        self.accepted: list[Person] = []
        self.aliases: dict[str, list[str]] = {}

    def decide(self, person: Person) -> str:
        while True:
            answer = self._call.ask("choice", _QUESTION)[:1] or "a"
            answer = answer if answer == "A" else answer.lower()
            try:
                if answer in ("a", "y"):
                    self.accepted.append(person)
                elif answer == "m":
                    self._merge(person, self._call.ask("who", _WHO))
                elif answer == "r":
                    self._rename(person, self._call.ask("name", "Their name in the bible?"))
                elif answer not in ("s", "n", "A", "q"):
                    continue
            except VellumError as error:
                self._call.face.show([Line(str(error), "bad")])
                continue
            return answer

    def _rename(self, person: Person, name: str) -> None:
        taken = {f"character-{slug(p.name)}" for p in self.accepted} | {*self._book.bible.by_id}
        if not slug(name) or f"character-{slug(name)}" in taken:
            raise VellumError("That name is empty or taken.", "To join two people, merge them.")
        aliases = (alias for alias in (person.name, *person.aliases) if alias != name)
        self.accepted.append(person._replace(name=name, aliases=tuple(aliases)))

    def _merge(self, person: Person, typed: str) -> None:
        names = (person.name, *person.aliases)
        if who := who_is(typed, {p.name: (p.name, *p.aliases) for p in self.accepted}):
            self.accepted = [p.joined(names) if p.name == who else p for p in self.accepted]
        else:
            self.aliases.setdefault(find_character(self._book, typed).id, []).extend(names)
