"""How two versions of some prose differ, word by word."""

import re
from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.alignment import Difference, differences
from vellum.desks.book.prose.counting import HAN_AND_KANA, has_han, weigh_words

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
_FINEST = rf"[^\W{HAN_AND_KANA}]+|\S"
_SENTENCE_END = regex(r"[.!?。！？][”’\"')*_]*(?:\s+|(?<=[。！？]))")
_PLAINER = (*zip("“”‘’\u00a0", "\"\"'' ", strict=True), ("--", "—"))


class DiffPiece(NamedTuple):
    """A stretch of text that was kept, deleted or inserted."""

    kind: DiffKind
    text: str


def changed_passages(old: str, new: str) -> Iterator[tuple[DiffPiece, ...]]:
    """Yields each run of paragraphs that differs, as its kept, deleted and inserted pieces."""
    before, after = old.split("\n\n"), new.split("\n\n")
    plain_before, plain_after = (_plain(text).split("\n\n") for text in (old, new))
    for gone, come in _differences(plain_before, plain_after):
        was = "\n\n".join(before[gone.start : gone.stop])
        yield tuple(word_pieces(was, "\n\n".join(after[come.start : come.stop])))


def word_pieces(old: str, new: str) -> Iterator[DiffPiece]:
    """Yields the kept, deleted and inserted pieces that make one text of the other."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    done = 0
    for gone, come in _differences(_TOKEN.findall(_plain(old)), _TOKEN.findall(_plain(new))):
        if done < come.start:
            yield DiffPiece(SAME, "".join(after[done : come.start]))
        if gone:
            yield DiffPiece(DELETED, "".join(before[gone.start : gone.stop]))
        if come:
            yield DiffPiece(INSERTED, "".join(after[come.start : come.stop]))
        done = come.stop
    if done < len(after):
        yield DiffPiece(SAME, "".join(after[done:]))


def words_changed(old: str, new: str) -> tuple[int, int]:
    """How many words were put in and taken out. A change of punctuation alone counts as one."""
    before, after = _tokens(old), _tokens(new)
    put_in = taken_out = 0
    for gone, come in differences(before, after):
        put_in += max(weigh_words(" ".join(after[come.start : come.stop])), 1) if come else 0
        taken_out += max(weigh_words(" ".join(before[gone.start : gone.stop])), 1) if gone else 0
    return put_in, taken_out


def _tokens(text: str) -> list[str]:
    if has_han(text):
        return [token.strip() for token in _TOKEN.findall(text)]
    return text.replace("—", " — ").replace("–", " – ").split()


def is_mix(first: str, second: str, text: str) -> bool:
    """Whether a text has, wherever two others differ, the words of one or the other."""
    one, other, words = (re.findall(_FINEST, each) for each in (first, second, text))
    choices: list[tuple[Sequence[str], ...]] = []
    done = 0
    for own, rival in differences(one, other):
        choices.append((one[done : own.start],))
        if len(own) == len(rival):
            choices += (([one[a]], [other[b]]) for a, b in zip(own, rival, strict=True))
        else:
            choices.append((one[own.start : own.stop], other[rival.start : rival.stop]))
        done = own.stop
    reached = {0}
    for options in (*choices, (one[done:],)):
        reached = {at + len(o) for at in reached for o in options if words[at : at + len(o)] == o}
    return len(words) in reached


def _plain(text: str) -> str:
    """Text in the form for comparing, with straight quotes and one kind of em dash.

    The export sets straight and curly quotes alike, so their style uses up no allowance.
    """
    for typed, plainer in _PLAINER:
        text = text.replace(typed, plainer)
    return text


def _differences(old: list[str], new: list[str]) -> list[Difference]:
    return differences([*map(str.strip, old)], [*map(str.strip, new)])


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
