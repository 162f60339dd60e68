"""New cards, in the words that were given."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from urllib.parse import quote

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check, Gate
from vellum.core.formats.editing import new_document
from vellum.core.patterns import regex
from vellum.core.storage.change import Change
from vellum.core.text.decoding import with_lf
from vellum.core.wording import printable, slug
from vellum.desks.board import layout
from vellum.desks.board.check import BoardCheck
from vellum.desks.board.ledger import CREATE, NOTHING, Deed
from vellum.desks.board.model import Board
from vellum.desks.board.read.pages import BoardPage, subject_of
from vellum.desks.board.read.prose import nfc, read_prose
from vellum.desks.board.verbs.acting import Done, Verb
from vellum.desks.board.writing import escaped, link_to, one_line

REASON = "added by command"
_LONGEST_SLUG = 56
# The board's own names, and those that Windows keeps for devices.
_RESERVED = regex(r"index|archive|target|sources|ideas|output|board|con|prn|aux|nul|(com|lpt)\d")


def _slug(text: str, what: str) -> str:
    """Turns text into a file name, cut at a word if it is long. `what` names it in an error."""
    name = slug(text)
    if not name:
        raise VellumError(f"The {what} has no letter or digit.", "Give one in words.")
    return name if len(name) <= _LONGEST_SLUG else name[:_LONGEST_SLUG].rsplit("-", 1)[0]


def free_name(title: str, is_taken: Callable[[str], bool]) -> str:
    """Returns the title's slug, with a number after it if that is taken or reserved."""
    first = _slug(title, "title")
    names = (f"{first}-{number}" if number > 1 else first for number in count(1))
    return next(name for name in names if not _RESERVED.fullmatch(name) and not is_taken(name))


def _refuse_twin(title: str, cards: Sequence[BoardPage]) -> None:
    """Raises if a card has this title already, apart from case and punctuation."""

    def bare(text: str) -> str:
        return nfc(re.sub(r"[^\w\u0300-\u0dff]|_", "", nfc(text))).casefold()

    for card in cards:
        if bare(card.title) == bare(title):
            issue = f"{card.subject} already has the title “{card.title}”."
            fix = "Add to that card, or give this one a title that tells them apart."
            rule = "board.title-taken"
            twin = Finding(layout.DESK, rule, Severity.BLOCKER, card.at(), issue, fix, rule)
            gate = Gate(layout.DESK, (Check(rule, "The title is new", (twin,)),))
            raise RefusedError("Nothing was added.", gate)


def _body(title: str, summary: str, closing: str) -> str:
    """Words a new card's body.

    The summary is Markdown, and may not swallow what follows, as an open fence would.
    """
    words = printable(with_lf(summary)).encode(errors="replace").decode().strip()
    if read_prose(f"{words}\n\n# end\n").tokens[-1].type != "heading_close":
        raise VellumError("The summary opens a code fence or comment.", "Close it.")
    return "\n\n".join(filter(None, (f"# {escaped(title)}", words, closing))) + "\n"


def _filed(change: Change, board: Board, path: str, title: str, content: bytes) -> Done:
    change.create(board.workspace.file(path), content)
    deed = Deed((subject_of(path),), CREATE, f"{NOTHING} → {title}")
    return Done(f"Filed {subject_of(path)}.", [deed])


def ids_in(*typed: str) -> list[str]:
    """Splits arguments such as "a, b" into ids."""
    names = (name.strip() for name in ",".join(typed).split(","))
    return [name for name in names if name]


def _tags(tag: str) -> dict[str, list[str]]:
    return {"tags": [nfc(one_line(tag))]} if tag.strip() else {}


def add_source(kind: str, title: str, *, url: str = "", tag: str = "", summary: str = "") -> Verb:
    """Returns the verb that files a source in the folder of its `kind`."""

    def verb(change: Change, report: BoardCheck) -> Done:
        board = report.board
        name = _slug(kind, "type")
        if _RESERVED.fullmatch(name) and name not in layout.LAYERS:
            raise VellumError(f"“{name}” cannot be a type of source.", f"Try {name}s.")
        if url and not re.match(r"[A-Za-z][\w+.-]+:\S", url.strip()):
            raise VellumError(f"“{url}” is not a URL.", "Start it with https://.")
        known = (path for path in board.paths if path.lower() == f"{layout.SOURCES}/{name}/")
        folder = next(known, f"{layout.SOURCES}/{name}/")
        _refuse_twin(title, [card for card in board.cards if card.path.startswith(folder)])
        taken = {path.lower() for path in board.paths}
        stem = free_name(title, lambda stem: f"{folder}{stem}.md".lower() in taken)
        path = f"{folder}{stem}.md"
        address = re.sub(r"[\s<>]", lambda found: quote(found[0]), one_line(url))
        body = _body(title, summary, f"Origin: <{address}>" if address else "")
        content = new_document(_tags(tag), f"\n{body}") if _tags(tag) else body.encode()
        return _filed(change, board, path, title, content)

    return verb


def add_idea(
    title: str,
    *,
    cites: Sequence[str] = (),
    conflicts: Sequence[str] = (),
    tag: str = "",
    summary: str = "",
) -> Verb:
    """Returns the verb that files an idea, with links to the cards that it cites."""

    def verb(change: Change, report: BoardCheck) -> Done:
        board = report.board
        name = free_name(title, lambda stem: stem in board.ideas)
        _refuse_twin(title, board.live(layout.IDEAS))
        path = f"{layout.IDEAS}/{name}.md"
        cited = dict.fromkeys(board.find(each, layout.SOURCES, layout.IDEAS) for each in cites)
        rivals = list(dict.fromkeys(board.find(each, layout.IDEAS).stem for each in conflicts))
        items = "\n".join(f"- {link_to(path, card.path, card.title)}" for card in cited)
        body = _body(title, summary, f"## Cites\n\n{items}" if items else "")
        fields = {"id": name, "type": "idea", **_tags(tag)}
        if rivals:
            fields["conflicts"] = rivals
        return _filed(change, board, path, title, new_document(fields, f"\n{body}"))

    return verb
