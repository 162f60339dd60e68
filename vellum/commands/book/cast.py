"""`vellum bible suggest` and `vellum chapter sync`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Difference, Findings, Line, Result, Table
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Severity
from vellum.core.checks.outcome import Outcome
from vellum.core.wording import counted

if TYPE_CHECKING:
    from vellum.desks.book.cast.people import Person
    from vellum.desks.book.writing.cast import CastProposal


@command(
    "bible suggest",
    flag("--write", "add them all, without asking"),
    arg("--only", "just this one of them; may be repeated", action="append", metavar="NAME"),
    example="vellum bible suggest --write",
    personal=False,
)
def suggest(call: Call) -> Result:
    """Find the people in the manuscript who are not yet in the bible.

    In a terminal, you accept, merge or skip each. Elsewhere it only lists them.
    """
    from vellum.desks.book.writing import cast

    book = call.book
    people = cast.suggestions(book)
    unread = cast.left_out(book, book.chapters, "people")
    if call.args.only:
        people = _named(people, call.args.only)
    view: list[Block] = [_table(people)] if people else []
    if not people:
        where = " in what could be read" if unread else ""
        outcome = Outcome(f"No new people were found{where}.")
    elif call.args.write:
        outcome = cast.add_people(call.root, people)
    elif call.can_ask:
        from vellum.commands.book.choosing_people import review

        accepted, aliases = review(call, people)
        outcome = cast.add_people(call.root, accepted, aliases)
        view = []  # They have just been shown each one.
    else:
        found = counted(len(people), "person", "people")
        outcome = Outcome(f"Found {found}. Add `--write` to put them in the bible.")
    return _result(view, outcome._replace(findings=unread), people=list(map(_person_json, people)))


def _named(people: "list[Person]", names: list[str]) -> "list[Person]":
    """Picks the people of these names. Raises for a name that is not among them."""
    known = {person.name for person in people}
    if missing := [name for name in names if name not in known]:
        fix = "`vellum bible suggest` lists them."
        raise VellumError(f"“{missing[0]}” is not among the new people in the prose.", fix)
    return [person for person in people if person.name in names]


def _table(people: "list[Person]") -> Table:
    rows = [
        (p.name, p.times, len(p.chapters), ", ".join(p.aliases), p.sample.quote) for p in people
    ]
    return Table(("name", "named", "chapters", "also", "sample"), rows, ("named", "chapters"))


def _person_json(person: "Person") -> dict[str, object]:
    return {
        "name": person.name,
        "aliases": person.aliases,
        "count": person.times,
        "speeches": person.speeches,
        "chapters": person.chapters,
        "sample": person.sample._asdict(),
    }


def _result(view: list[Block], outcome: Outcome, **data: object) -> Result:
    ok = all(finding.severity is Severity.NOTE for finding in outcome.findings)
    view = [*view, Findings(outcome.findings), Line(outcome.message)]
    data = {**data, "message": outcome.message, "written": outcome.written}
    return Result(ok, view, outcome.findings, data)


@command(
    "chapter sync",
    arg("chapters", "numbers, ranges or paths (default: all)", nargs="*", metavar="CHAPTER"),
    flag("--write", "make the changes"),
    example="vellum chapter sync 7 --write",
    personal=False,
)
def sync(call: Call) -> Result:
    """Propose `characters`, `mentions` and `word-count` from the prose.

    It adds to the lists, and drops nobody. A name that means exactly one entry of the bible is
    replaced by its id.
    """
    from vellum.desks.book.writing import cast

    book = call.book
    typed = call.args.chapters
    numbers = call.chapter_numbers(typed) or list(book.chapters)
    if call.args.write:
        proposals, outcome = cast.sync(call.root, numbers)
    else:
        proposals = cast.proposals(book, numbers)
        would = f"{counted(len(proposals), 'chapter')} would change. Add `--write` to do it."
        unread = cast.left_out(book, numbers, cast.CAST_FIELDS)
        outcome = Outcome(would if proposals else cast.NOTHING_TO_ADD, findings=unread)
    listing = [
        {
            "number": chapter.number,
            "file": chapter.file,
            "characters": added.get("characters", []),
            "mentions": added.get("mentions", []),
            "replaced": replaced,
            "word_count": words,
        }
        for chapter, replaced, added, words in proposals
    ]
    view = [block for proposal in proposals for block in _diff(proposal)]
    return _result(view, outcome, chapters=listing)


def _diff(proposal: "CastProposal") -> Iterator[Block]:
    chapter, replaced, added, words = proposal
    yield Line(chapter.file, "title")
    for field, names in replaced.items():
        for name, meant in names.items():
            yield Difference(
                [("same", f"  {field}: "), ("deleted", f"{name} "), ("inserted", meant)]
            )
    for field, ids in added.items():
        had = "".join(f"{who}, " for who in getattr(chapter, field))
        yield Difference([("same", f"  {field}: {had}"), ("inserted", ", ".join(ids) or "[]")])
    if words is not None:
        old = [] if chapter.word_count is None else [("deleted", f"{chapter.word_count} ")]
        yield Difference([("same", "  word-count: "), *old, ("inserted", str(words))])
