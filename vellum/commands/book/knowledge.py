"""`vellum knowledge` and `vellum pack`."""

import json
from collections.abc import Iterator

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result
from vellum.core.checks.finding import Finding
from vellum.core.wording import printable
from vellum.desks.book.bible.threads import Known
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Entry, Knowledge
from vellum.desks.book.model.file_rules import unreadable_file
from vellum.desks.book.writing import pack


def _unread(book: Book, kind: type[Entry]) -> list[Finding]:
    """Reports the entries of this kind that cannot be read: one may hold the fact asked for."""
    pages = (page for page in book.bible.pages if isinstance(page.entry, kind))
    return unreadable_file(page.document.problem for page in pages)


@command(
    "knowledge",
    arg("character", "an id, a name or an alias", metavar="CHARACTER"),
    arg("--as-of", "by the end of this chapter (default: the latest)", metavar="N"),
    flag("--audience", "also what the reader knows and they do not"),
    example="vellum knowledge Watson --as-of 9 --audience",
    personal=False,
)
def knowledge(call: Call) -> Result:
    """Show what a character knows by the end of a chapter."""
    args = call.args
    book = call.book
    page = pack.find_character(book, args.character)
    number = call.chapter_place(args.as_of) if args.as_of else book.latest
    known, unknown = pack.mind_of(book, page.id, number)
    knows = [_fact_json(fact, page.id, number) for fact in known]
    lacks = [_fact_json(fact, page.id, number) for fact in unknown]
    view: list[Block] = [Line(f"{page.name} knows, as of {book.chapter_name(number)}:", "title")]
    view += _lines(book, knows)
    data = {"character": page.id, "as_of": number, "knows": knows}
    if args.audience:
        view += [
            Line(""),
            Line("The reader knows, and they do not:", "title"),
            *_lines(book, lacks),
        ]
        data["audience"] = lacks
    unread = _unread(book, Knowledge)
    return Result(not unread, [*view, Findings(unread)], unread, data)


def _fact_json(fact: Known, who: str, number: int) -> dict[str, object]:
    entry = fact.page.entry
    certainty = fact.holders.get(who)
    own = (h for h in entry.holders if (h.character, h.certainty) == (who, certainty))
    learned = [h.learned_in for h in own if h.learned_in is not None and h.learned_in <= number]
    return {
        "id": fact.page.id,
        "statement": entry.statement or fact.page.name,
        "certainty": certainty,
        "learned_in": min(learned, default=None),
        "superseded_by": entry.superseded_by or None,
    }


def _lines(book: Book, facts: list[dict[str, object]]) -> Iterator[Line]:
    for fact in facts:
        notes = [str(fact["id"])]
        learned = fact["learned_in"]
        if isinstance(learned, int):
            how = "half-glimpsed" if fact["certainty"] == "half-glimpse" else "learned"
            when = f"in {book.chapter_name(learned)}" if learned else "before the story"
            notes.append(f"{how} {when}")
        if fact["superseded_by"]:
            notes.append(f"superseded by {fact['superseded_by']}")
        yield Line(f"- {fact['statement']} ({'; '.join(filter(None, notes))})")
    if not facts:
        yield Line("Nothing that the bible records.", "quiet")


@command(
    "pack",
    arg("chapter", "the chapter to be drafted", metavar="CHAPTER"),
    example="vellum pack chapter-07",
    personal=False,
)
def writers_pack(call: Call) -> Result:
    """Gather what a writer needs to draft a chapter, as JSON.

    `inline` holds its outline, its cast, the open promises, who knows what, and the end of the
    chapter before; `paths` names the files behind them. A terminal shows it as text.
    """
    sections = pack.pack(call.book, call.chapter_place(call.args.chapter))
    data = {
        "paths": list(dict.fromkeys(path for section in sections for path in section.paths)),
        "inline": {section.title: section.text for section in sections},
    }
    unread = _unread(call.book, Entry)
    view = []
    if call.can_ask:  # A terminal would wrap the JSON, and a person wants the text.
        for section in sections:
            view += [Line(section.title, "title"), Line(f"{section.text}\n")]
    else:
        view.append(Line(_readable_json(data)))
    complaints = [Findings(unread)] if unread else []
    return Result(not unread, view, unread, data, complaints)


def _readable_json(data: object) -> str:
    """JSON for a model to read and copy from. Only what may not be printed is escaped."""
    text = json.dumps(data, indent=2, ensure_ascii=False)
    return text.translate({ord(c): json.dumps(c)[1:-1] for c in set(text) if printable(c) != c})
