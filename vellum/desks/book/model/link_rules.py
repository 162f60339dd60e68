"""Brackets that may lose words, or print something that is private."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cache
from urllib.parse import unquote

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.patterns import regex
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Character
from vellum.desks.book.model.text_rules import exported_texts
from vellum.desks.book.model.vault import folded, project_paths
from vellum.desks.book.prose.addresses import is_plainly_an_address
from vellum.desks.book.prose.inline import unwrapped
from vellum.desks.book.prose.wiki_links import BRACKETS, is_link, looks_like_a_file

# Escapes and code are matched first, so that brackets in them are passed over.
_TYPED = regex(
    r"""
      \\ .                              # \[
    | ` [^`\n]* `                       # `code`
    | !? \[\[ [^][]{1,600} \]\]         # [[Ada|her]]   ![[a note]]
    | (?<! ! ) \[ [^][]{1,300} \] \( [^()\s]{1,300} \)          # [Status](Poisoned)
    | < (?i: a | img ) \s [^<>]{1,600} >                         # <a href="ada.md">
    | \{>>                              # {>> a note <<}
    """,
    re.VERBOSE,
)
_HTML_ADDRESS = regex(
    r"""
    (?: href | src ) \s* = \s*
    ( "[^"]*" | '[^']*' | [^\s>]+ )     # "ada.md"   'ada.md'   ada.md
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_UNCLEAR = ("[[", "](", "<", "{>>")
_PICTURE = regex(r"(?i)\.(?:png|jpe?g|gif|webp|svg)$")


@rule("unclear-brackets", "prose", Severity.WARNING, confidence="judgment")
def unclear_brackets(book: Book) -> Iterator[Fault]:
    """Brackets may be markup or the story's own text, so words could be lost or let out.

    `[[Level Up|Strength +1]]` and `[Status](Poisoned)` are set as links, which lose “Level Up” and
    “Poisoned”, though nothing in the project has those names. `[[Ada Vale | Tom]]` is printed
    whole, though it names a bible entry. So are `<a href="ada.md">` and `{>> a note <<}`.
    `![[a note]]` does not bring the note's text into the book. Put a backslash before brackets
    that are text, and link by id, as in `[[character-ada|Tom]]`.
    """
    names = cache(lambda: _names(book))  # Most books never need them.
    for name, chapter, document, prose in exported_texts(book):
        if not may_be_unclear(document.body):
            continue
        for line, found in prose.find(_TYPED):
            typed = unwrapped(found)
            if problem := _issue_and_fix(typed, names):
                where = Location(document.file, line, typed)
                yield Fault(f"craft:{name}-unclear-brackets", where, *problem, chapter, facts=typed)


def may_be_unclear(body: str) -> bool:
    """Whether a text holds any of the brackets that `unclear_brackets` looks at."""
    # One character is found many times faster than two.
    return any(sign[0] in body and sign in body for sign in _MAY_BE_UNCLEAR)


def _issue_and_fix(typed: str, names: Callable[[], set[str]]) -> tuple[str, str] | None:
    """The issue and its fix, if these brackets may not print as they were meant."""
    if typed.startswith(("[[", "![[")):
        return _of_double_brackets(typed, names)
    if typed.startswith("["):
        return _of_link(typed, names)
    if typed.startswith("<") and _holds_an_address(typed):
        return (
            "This HTML would be printed as it is typed, address and all.",
            "Write a link as [words](address), and a picture as ![words](file). "
            "If it is text, put a backslash before it.",
        )
    if typed.startswith("{"):
        return (
            "A note in {>> <<} would be printed.",
            "Put it in `<!-- -->`. If it is text, put a backslash before it.",
        )
    return None


def _holds_an_address(tag: str) -> bool:
    return any(is_plainly_an_address(found.strip("\"'")) for found in _HTML_ADDRESS.findall(tag))


def _of_link(typed: str, names: Callable[[], set[str]]) -> tuple[str, str] | None:
    words, _, address = typed[1:-1].partition("](")
    if words.startswith("^") or is_plainly_an_address(address):
        return None
    if folded(unquote(address.partition("#")[0])) in names():
        return None
    return (
        f"{typed} would lose “{address}”, which names nothing in the project.",
        f"To print all of it, write \\{typed}. To print only “{words}”, write just that.",
    )


def _of_double_brackets(typed: str, names: Callable[[], set[str]]) -> tuple[str, str] | None:
    brackets = typed.removeprefix("!")
    left, bar, right = (part.strip() for part in brackets[2:-2].partition("|"))
    left = left.removesuffix("\\")  # In a table, the bar is escaped.
    match = BRACKETS.fullmatch(brackets)
    is_set_as_link = bool(match and is_link(match))
    is_embed = typed.startswith("!")
    if is_embed and _PICTURE.search(left):
        return None
    if is_embed and is_set_as_link:
        return (
            f"{typed} embeds a note, but the note's text would not be printed.",
            "Paste in the words that belong in the book, or delete it. "
            "If the ! ends a sentence, put a space after it.",
        )
    if not bar or not left or (is_set_as_link and looks_like_a_file(left)):
        return None
    is_known = folded(left.partition("#")[0]) in names() or left.startswith(("kb/", "../"))
    fix = (
        f"To print all of it, write \\{brackets}. To print only “{right}”, write just that, "
        f"or link by id or path: [[character-name|{right}]]."
    )
    if is_set_as_link and not is_known:
        return f"{typed} would lose “{left}”, which names nothing in the project.", fix
    if is_known and not is_set_as_link:
        return f"{typed} would be printed whole, though “{left}” is a name in the project.", fix
    return None


def _names(book: Book) -> set[str]:
    """What a link may call a file or a bible entry."""
    names: list[str] = []
    for path in project_paths(book.files.root):
        for name in (path, posixpath.basename(path)):
            names += name, name.removesuffix(".md")
    for page in book.bible.pages:
        names += page.id, page.name, page.entry.title
        if isinstance(page.entry, Character):
            names += page.entry.aliases
    return {folded(name) for name in names if name}
