"""Capitalised words that look like a misspelling of a name in the bible."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.cast import english
from vellum.desks.book.cast.names import Names, form_of, is_ordinary, runs
from vellum.desks.book.cast.sentence_roles import SentenceRole, opens_sentence, role_at
from vellum.desks.book.prose.scan import Scan, split_words

_SHORTEST = 4
_LONG = 7
"""Few other words lie one letter from a name of this length."""
_LONGEST = 40
_MOST_USES_TRIED = 10
_SOUNDS_ALIKE = (("ph", "f"), ("ck", "c"), ("k", "c"), ("y", "i"), ("z", "s"), ("'", ""))
_ENDINGS = ("s", "es", "n", "an", "a")
"""These make a family, a people or a feminine form of a name."""
_NEVER_TYPOS = english.NOT_PEOPLE | english.TITLES | {"april", "june", "august"}
_OWNS_OR_IS = ("’s", "'s", " was ", " had ", " did ", " could ", " would ")
_DETERMINER = regex(r"\b(?:the|an?|these|those|st\.?|saint) $", re.IGNORECASE)


class NearMiss(NamedTuple):
    """A word that may be a misspelling of `name`, and its offset in the scan."""

    word: str
    name: str
    offset: int
    is_name: bool
    """It is plainly a name here, even if it is also a word: `asked Homes`."""


def _sound(word: str) -> str:
    """A word spelt roughly as it sounds, so that `Katherine` and `Catherine` are equal."""
    letters = unicodedata.normalize("NFD", word.lower())
    plain = letters if letters.isascii() else "".join(filter(str.isalpha, letters))
    for spelling, sound in _SOUNDS_ALIKE:
        plain = plain.replace(spelling, sound)
    return re.sub(r"(.)\1", r"\1", plain)


def _shortenings(word: str) -> list[str]:
    """The word with each of its letters left out in turn."""
    return [word[:index] + word[index + 1 :] for index in range(len(word))]


def _is_swap(word: str, name: str) -> bool:
    swaps = (name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(len(name) - 1))
    return word in swaps


def _is_one_edit(word: str, name: str) -> bool:
    if len(word) == len(name):
        return sum(a != b for a, b in zip(word, name, strict=True)) == 1
    return word in _shortenings(name) or name in _shortenings(word)


def _is_variant(word: str, name: str) -> bool:
    """Whether a word differs from a name on purpose.

    Such are `Bennets`, `Roberta`, `Julie` beside `Julia`, and a shouted `Ma-ry`.
    """
    other_ending = word[:-1] == name[:-1] and {word[-1], name[-1]} <= set("aeo")
    is_plural = name.endswith("man") and word == f"{name[:-2]}en"
    is_drawn_out = "-" in word and word.replace("-", "") == name
    is_affixed = word.removeprefix(name) in _ENDINGS or (name == f"{word}a" and len(word) >= _LONG)
    is_accented = name.isascii() and not word.isascii()  # An accent is not typed by accident.
    return other_ending or is_plural or is_drawn_out or is_affixed or is_accented


class _Index:
    """Finds the names that lie near a word.

    Two words that lie one edit apart share a shortening, so no pair need be compared.
    """

    def __init__(self, names: Names) -> None:
        self._names = names
        self._by_key: dict[str, list[str]] = {}
        self._near: dict[str, list[tuple[str, bool]]] = {}
        for name in sorted(names.parts):
            if _SHORTEST <= len(name) <= _LONGEST:
                for key in {name, _sound(name), *_shortenings(name)}:
                    self._by_key.setdefault(key, []).append(name)

    def near(self, run: str) -> list[tuple[str, str, bool]]:
        """Each word in a run, a name near it, and whether that is a common kind of typo."""
        return [(word, *near) for word in form_of(run).words for near in self._near_word(word)]

    def _near_word(self, word: str) -> list[tuple[str, bool]]:
        if word not in self._near:
            self._near[word] = list(self._search(word))
        return self._near[word]

    def _search(self, word: str) -> Iterator[tuple[str, bool]]:
        if not _SHORTEST - 1 <= len(word) <= _LONGEST:
            return
        if word in self._names.parts or word.isupper() or word.lower() in _NEVER_TYPOS:
            return
        sound = _sound(word)
        keys = (sound, word, *_shortenings(word))
        for name in dict.fromkeys(n for key in keys for n in self._by_key.get(key, ())):
            if _is_variant(word, name):
                continue
            if sound == _sound(name) or _is_swap(word, name):
                yield name, True
            elif _is_one_edit(word, name):
                yield name, False


_index_of = lru_cache(maxsize=2)(_Index)


def near_misses(scan: Scan, names: Names) -> list[NearMiss]:
    """Finds the words that may be misspelt names, judging by this chapter alone.

    Whether a word is rare is a question for the whole book.
    """
    index = _index_of(names)
    found: dict[str, NearMiss] = {}
    for run, offsets in scan.remember(runs).items():
        for word, name, is_common_typo in index.near(run):
            if word in found:
                continue
            for offset in offsets[:_MOST_USES_TRIED]:
                at = offset + max(run.find(word), 0)
                miss = NearMiss(word, name, at, _is_used_as_name(scan, run, offset, at))
                is_free = miss.is_name or not is_ordinary(word, scan)
                if is_free and _stands_for(scan, names, run, offset, miss, is_common_typo):
                    found[word] = miss
                    break
    return list(found.values())


def _is_used_as_name(scan: Scan, run: str, start: int, word_at: int) -> bool:
    if form_of(run).title:
        return True
    if opens_sentence(scan, word_at):
        return False
    return role_at(scan, start, start + len(run)) >= SentenceRole.ADDRESSED


def _is_foreign(scan: Scan, start: int, end: int) -> bool:
    """Whether a name stands in a phrase of another language, whose spelling it then takes."""
    before, after = scan.around(start, end, 60)
    words = [*split_words(before)[-3:], *split_words(after)[:3]]
    foreign = sum(word.lower() in english.FOREIGN_WORDS for word in words)
    return foreign > 0 and foreign * 2 > sum(word in english.FUNCTION_WORDS for word in words)


def _stands_for(
    scan: Scan, names: Names, run: str, offset: int, miss: NearMiss, is_common_typo: bool
) -> bool:
    """Whether the word is used as the name would be."""
    word, name = miss.word, miss.name
    if _is_foreign(scan, offset, offset + len(run)):
        return False
    if name.lower() in english.TITLES and not miss.is_name:
        return False
    mended = run.replace("’", "'").replace(word, name)
    first, _, rest = mended.partition(" ")
    opens = opens_sentence(scan, offset)
    has_word_before = bool(rest) and first != name and not form_of(mended).title
    if opens and has_word_before and is_ordinary(first, scan):  # `Then Stapelton`
        mended = rest
        opens = False
    form = form_of(mended)
    if len(form.words) > 1:
        is_known = bool(names.bearers(form)) or mended in scan.remember(runs)
        return is_known or (is_common_typo and len(name) >= _LONG)
    is_here = name in scan.text
    if form.title:
        return bool(names.bearers(form)) and (is_common_typo or is_here or len(name) >= _LONG)
    before, after = scan.around(offset, offset + len(run), 8)
    role = role_at(scan, offset, offset + len(run))
    if _DETERMINER.search(before) and role is not SentenceRole.SPEAKS:
        takes_article = f"he {name}" in scan.text  # With `The` or `the`.
        if not takes_article:
            return False
    is_person = after.startswith(_OWNS_OR_IS) or role >= SentenceRole.SUBJECT
    is_alike = word[0] == name[0]
    if len(name) >= _LONG:
        return is_common_typo or is_person or (is_alike and (is_here or not opens))
    if is_common_typo:
        return is_person or (is_here and len(name) > _SHORTEST) or not opens
    # `Mars` beside `Mary`: with a letter changed, a short name is too often another word.
    is_telling = len(name) > _SHORTEST or len(word) != len(name)
    return is_here and is_alike and (is_person or (is_telling and not opens))
