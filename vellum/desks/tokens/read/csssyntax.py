"""Splits one CSS value into its pieces, and spells them again.

Only what a value needs gets through. So what is spelled has its brackets and quotes closed, and
holds no `;`, `!`, brace, comment or tag that could take it out of its declaration.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from vellum.core.patterns import regex
from vellum.core.wording import printable

Kind = Literal["number", "name", "hash", "string", "mark", "call"]

_DEEPEST = 24
_PIECE = regex(
    r"""
    (?P<space> \s* )
    (?:
        (?i:url) \( \s* (?P<address> [^\s"'()\\{}]+ ) \s* \)
      | (?P<string> "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' )
      | (?P<number>
            (?:(?<![\w%)])[-+])?   # a sign, unless it touches what comes before it
            (?:[0-9]*+\.)? [0-9]++ (?:[eE][-+]?[0-9]++)? (?:[a-zA-Z]++|%)?
        )
      | (?P<hash> \# (?:[0-9a-fA-F]{8} | [0-9a-fA-F]{6} | [0-9a-fA-F]{3,4}) (?!\w) )
      | (?P<name> --[^\W\d][\w-]*+ | (?<=\()--[\w-]++ | (?:(?<![\w%)])-)? [^\W\d][\w-]*+ )
        (?P<opens> \( )?
      | (?P<mark> (?!/[*/] | \*/) [-+*/^,:()\[\]] | (?<=\s) [<>]=? (?=\s) )
    )
    """,
    re.VERBOSE,
)
# In quotes: an escape, or what could end a comment or an element, or start Sass's `#{}`.
_RISKY_IN_QUOTES = regex(r"\\[0-9a-fA-F]|\\?([<>{}*;`$\x00-\x1f\x7f-\x9f\u2028\u2029])|\\(.)")
_AMOUNT = regex(r"(.*[0-9])(\D*)")
_ANY_VALUE = ("var", "env", "attr")


class NotCssError(Exception):
    """Some text is not the CSS that is due. Its message says why."""


class Piece(NamedTuple):
    """A word or a mark, or a function with the pieces inside it."""

    kind: Kind
    text: str
    """For a call, the function's name, which is empty for plain brackets."""
    is_spaced: bool = False
    parts: tuple["Piece", ...] = ()

    @property
    def keyword(self) -> str:
        """A name in lower case. Empty for any other piece."""
        return self.text.lower() if self.kind == "name" else ""

    @property
    def function(self) -> str:
        """A function's name in lower case. Empty for any other piece."""
        return self.text.lower() if self.kind == "call" else ""

    @property
    def is_variable(self) -> bool:
        """Whether it may stand for any value, as `var(--gap)` does."""
        return self.function in _ANY_VALUE

    def is_mark(self, *marks: str) -> bool:
        return self.kind == "mark" and self.text in marks

    def amount_and_unit(self) -> tuple[float, str]:
        found = _AMOUNT.fullmatch(self.text)
        assert found
        return float(found[1]), found[2].lower()


def parse(text: str) -> list[Piece]:
    """Returns the pieces of a value, of which there is at least one. Raises `NotCssError`."""
    pieces: list[Piece] = []
    open_calls: list[tuple[Piece, list[Piece]]] = []
    for piece in _scanned(text.strip()):
        if piece.is_mark(")"):
            if not open_calls:
                raise NotCssError("a bracket is closed that was not opened")
            call, outer = open_calls.pop()
            pieces = [*outer, _closed(call, pieces)]
        elif piece.kind == "call" and not piece.parts:
            open_calls.append((piece, pieces))
            pieces = []
        else:
            pieces.append(piece)
        if len(open_calls) > _DEEPEST:
            raise NotCssError(f"its brackets go more than {_DEEPEST} deep")
    if open_calls:
        raise NotCssError("a bracket is not closed")
    if not pieces:
        raise NotCssError("it is empty")
    _require_paired_squares(pieces)
    return pieces


def _scanned(text: str) -> Iterator[Piece]:
    """Yields the pieces in a row. A call has no parts yet, and `)` is a mark."""
    position = 0
    follows_word = False
    while position < len(text):
        found = _PIECE.match(text, position)
        if not found or (follows_word and not found["space"] and not found["mark"]):
            rest = printable(text[position:].lstrip()[:12])
            raise NotCssError(f"CSS cannot take “{rest}” there")
        piece = _piece(found)
        follows_word = piece.kind not in ("mark", "call")
        position = found.end()
        yield piece


def _piece(found: re.Match[str]) -> Piece:
    is_spaced = bool(found["space"])
    if found["address"]:
        address = Piece("string", _made_safe(f'"{found["address"]}"'))
        return Piece("call", "url", is_spaced, (address,))
    if found["opens"] or found["mark"] == "(":
        return Piece("call", found["name"] or "", is_spaced)
    if found["string"]:
        return Piece("string", _made_safe(found["string"]), is_spaced)
    kinds: tuple[Kind, ...] = ("number", "hash", "name", "mark")
    kind = next(kind for kind in kinds if found[kind])
    return Piece(kind, found[kind], is_spaced)


def _made_safe(string: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        symbol = found[1] or found[2]
        return f"\\{ord(symbol):x} " if symbol else found[0]

    return _RISKY_IN_QUOTES.sub(escaped, string)


def _closed(call: Piece, parts: list[Piece]) -> Piece:
    """The call with its parts, if they are fit for it."""
    _require_paired_squares(parts)
    if not parts:
        raise NotCssError(f"{call.text}() is empty")
    if call.function == "var":
        name, *_ = split(parts)
        if len(name) != 1 or not name[0].keyword.startswith("--"):
            raise NotCssError("var() takes a name that starts with --")
    if call.function == "url" and [part.kind for part in parts] != ["string"]:
        raise NotCssError("url() takes one address, in quotes if it holds spaces")
    return call._replace(parts=tuple(parts))


def _require_paired_squares(pieces: Sequence[Piece]) -> None:
    squares = "".join(piece.text for piece in pieces if piece.is_mark("[", "]"))
    if squares.replace("[]", ""):
        raise NotCssError("its square brackets do not pair")


def split(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """The runs of pieces between commas."""
    runs: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.is_mark(","):
            runs.append([])
        else:
            runs[-1].append(piece)
    return runs


def spell(pieces: Iterable[Piece]) -> str:
    """Writes pieces as they were written, with one space for any gap."""
    text = ""
    for piece in pieces:
        inside = f"({spell(piece.parts)})" if piece.kind == "call" else ""
        text += f"{' ' if piece.is_spaced and text else ''}{piece.text}{inside}"
    return text


def has_variable(pieces: Iterable[Piece]) -> bool:
    """Whether any of it, at any depth, is known only to the browser."""
    return any(piece.is_variable or has_variable(piece.parts) for piece in pieces)
