"""A name's titles and words, and which word of a new name stands for each word of an old one."""

import unicodedata
from typing import NamedTuple

from vellum.desks.book.cast import english

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "esq"})


class Name(NamedTuple):
    """A name in its parts. A surname keeps its particles: `de Bourgh`."""

    titles: tuple[str, ...]
    """As typed, with any full stop."""
    words: tuple[str, ...]

    @property
    def title(self) -> str:
        """The title nearest to the name, in its one spelling: `dr` for `Doctor`."""
        return title_of(self.titles[-1]) if self.titles else ""

    @property
    def is_proper(self) -> bool:
        """Whether each word has a capital, so that it can stand for the person by itself."""
        return bool(self.words) and all(word != word.lower() for word in self.words)

    @property
    def folded(self) -> tuple[str, ...]:
        return tuple(map(folded, self.words))


def folded(text: str) -> str:
    """Text in the form in which names are compared."""
    return " ".join(unicodedata.normalize("NFC", text).replace("’", "'").casefold().split())


def title_of(word: str) -> str:
    """The title that a word is, in its one spelling. Empty if it is none."""
    bare = word.rstrip(".").lower()
    return english.SPELT_OUT.get(bare, bare) if bare in english.TITLES else ""


def parts_of(typed: str) -> Name:
    """Splits a name. A title that stands alone, such as `Queen`, is the name itself."""
    tokens = [token.strip('"“”(),') for token in unicodedata.normalize("NFC", typed).split()]
    tokens = [token for token in tokens if token]
    if len(tokens) > 1 and tokens[0].lower() == "the":
        del tokens[0]
    if len(tokens) > 1 and tokens[-1].rstrip(".").lower() in _SUFFIXES:
        del tokens[-1]
    titles = []
    while len(tokens) > 1 and title_of(tokens[0]):
        titles.append(tokens.pop(0))
    words: list[str] = []
    for token in reversed(tokens):
        is_particle = token.lower() in english.PARTICLES
        if words and is_particle and (token.islower() or token is not tokens[0]):
            words[0] = f"{token} {words[0]}"
        else:
            words.insert(0, token)
    return Name(tuple(titles), tuple(words))


def counterparts(old: Name, new: Name, *, is_surname: bool) -> list[str]:
    """The new word for each old word. Empty for a middle name that has none.

    `is_surname` says how to take an old name of one word.
    """
    if len(old.words) == len(new.words):
        return list(new.words)
    if len(old.words) == 1:
        is_kept = old.folded[0] in new.folded
        return [old.words[0] if is_kept else new.words[-1 if is_surname else 0]]
    middle = [word if folded(word) in new.folded else "" for word in old.words[1:-1]]
    return [new.words[0], *middle, new.words[-1]]
