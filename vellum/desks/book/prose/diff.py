"""How two versions of some prose differ, word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Final, Literal, NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.counting import HAN_AND_KANA

DiffKind = Literal["same", "deleted", "inserted"]
SAME: Final = "same"
DELETED: Final = "deleted"
INSERTED: Final = "inserted"
_TOKEN = regex(
    rf"""
      (?: [{HAN_AND_KANA}]                              # 雨
        | [—–] | --                                     # a dash
        | (?: (?!--) [^\s—–{HAN_AND_KANA}] )+           # “Well,
      ) \s*
    | \s+
    """,
    re.VERBOSE,
)
_SENTENCE_END = regex(r"[.!?。！？][”’\"')*_]*(?:\s+|(?<=[。！？]))")
_STRAIGHT = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_EXACT_UP_TO = 3000
"""Tokens. Past this, difflib's shortcut for common words keeps the comparison quick."""


class DiffPiece(NamedTuple):
    """A stretch of text that was kept, deleted or inserted."""

    kind: DiffKind
    text: str


def changed_passages(old: str, new: str) -> Iterator[tuple[DiffPiece, ...]]:
    """Yields each run of paragraphs that differs, as its kept, deleted and inserted pieces."""
    before, after = old.split("\n\n"), new.split("\n\n")
    for tag, i1, i2, j1, j2 in _opcodes([*map(_plain, before)], [*map(_plain, after)]):
        if tag != "equal":
            yield tuple(_pieces("\n\n".join(before[i1:i2]), "\n\n".join(after[j1:j2])))


def _pieces(old: str, new: str) -> Iterator[DiffPiece]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    for tag, i1, i2, j1, j2 in _opcodes([*map(_plain, before)], [*map(_plain, after)]):
        if tag != "equal" and i2 > i1:
            yield DiffPiece(DELETED, "".join(before[i1:i2]))
        if j2 > j1:
            yield DiffPiece(SAME if tag == "equal" else INSERTED, "".join(after[j1:j2]))


def _plain(text: str) -> str:
    """Text in the form for comparing, with straight quotes and one kind of em dash.

    The export sets straight and curly quotes alike, so their style uses up no allowance.
    """
    return text.strip().translate(_STRAIGHT).replace("--", "—")


def _opcodes(old: list[str], new: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, old, new, autojunk=len(new) > _EXACT_UP_TO).get_opcodes()


def in_context(passage: Sequence[DiffPiece], reach: int = 160) -> Iterator[DiffPiece]:
    """The passage with its unchanged text cut back to the sentences that changed."""
    for index, piece in enumerate(passage):
        if piece.kind != SAME:
            yield piece
            continue
        ends = [match.end() for match in _SENTENCE_END.finditer(piece.text)]
        head = min([*ends[:1], reach]) if index else 0
        tail = len(piece.text)
        if index < len(passage) - 1:
            tail = max([*ends[-1:], tail - reach, 0])
        if tail - head < reach // 4:
            yield piece
        else:
            yield DiffPiece(SAME, f"{piece.text[:head]}… {piece.text[tail:]}")
