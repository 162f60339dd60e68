"""Capitalised words that look like a slip for a name in the bible."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from vellum.desks.book.cast import english
from vellum.desks.book.cast.names import Names, form_of, is_ordinary, runs
from vellum.desks.book.cast.sentence_roles import SentenceRole, opens_sentence, role_at
from vellum.desks.book.prose.scan import Scan, split_words

_SHORTEST = 4
_LONG = 7
"""Few other words lie one letter from a name of this length."""
_LONGEST = 40
_NEVER_SO_MANY = 10
_SOUNDS_ALIKE = (("ph", "f"), ("ck", "c"), ("k", "c"), ("y", "i"), ("z", "s"), ("'", ""))
_ENDINGS = ("s", "es", "n", "an", "a")
"""These make a family, a people or a feminine form of a name."""
_NO_SLIPS = english.NOT_PEOPLE | english.TITLES | {"april", "june", "august"}
_OWNS_OR_IS = ("’s", "'s", " was ", " had ", " did ", " could ", " would ")
_DETERMINER = re.compile(r"\b(?:the|an?|these|those|st\.?|saint) $", re.IGNORECASE)


class NearMiss(NamedTuple):
    word: str
    name: str
    offset: int
    is_name: bool
    """It is plainly a name here, even if it is also a word: `asked Homes`."""


def _sound(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.lower())
    plain = letters if letters.isascii() else "".join(filter(str.isalpha, letters))
    for spelling, sound in _SOUNDS_ALIKE:
        plain = plain.replace(spelling, sound)
    return re.sub(r"(.)\1", r"\1", plain)


def _shortenings(word: str) -> list[str]:
    return [word[:index] + word[index + 1 :] for index in range(len(word))]


def _is_swap(word: str, name: str) -> bool:
    swaps = (name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(len(name) - 1))
    return word in swaps


def _is_one_edit(word: str, name: str) -> bool:
    if len(word) == len(name):
        return sum(a != b for a, b in zip(word, name, strict=True)) == 1
    return word in _shortenings(name) or name in _shortenings(word)


def _is_kin(word: str, name: str) -> bool:
    """`Bennets`, `Roberta`, `Julie` beside `Julia`, a shouted `Ma-ry`: all are meant."""
    other_ending = word[:-1] == name[:-1] and {word[-1], name[-1]} <= set("aeo")
    is_plural = name.endswith("man") and word == f"{name[:-2]}en"
    is_drawn_out = "-" in word and word.replace("-", "") == name
    is_affixed = word.removeprefix(name) in _ENDINGS or (name == f"{word}a" and len(word) >= _LONG)
    is_accented = name.isascii() and not word.isascii()  # An accent is not typed by accident.
    return other_ending or is_plural or is_drawn_out or is_affixed or is_accented


class _Index:
    """Two words that lie one edit apart share a shortening, so no pair need be compared."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._by_key: dict[str, list[str]] = {}
        self._near: dict[str, list[tuple[str, bool]]] = {}
        for name in sorted(names.parts):
            if _SHORTEST <= len(name) <= _LONGEST:
                for key in {name, _sound(name), *_shortenings(name)}:
                    self._by_key.setdefault(key, []).append(name)

    def near(self, run: str) -> list[tuple[str, str, bool]]:
        """Each word in a run, a name near it, and whether hands often make that slip."""
        return [(word, *near) for word in form_of(run).words for near in self._near_word(word)]

    def _near_word(self, word: str) -> list[tuple[str, bool]]:
        if word not in self._near:
            self._near[word] = list(self._search(word))
        return self._near[word]

    def _search(self, word: str) -> Iterator[tuple[str, bool]]:
        if (
            word in self._names.parts
            or not _SHORTEST - 1 <= len(word) <= _LONGEST
            or word.isupper()
        ):
            return
        if word.lower() in _NO_SLIPS:
            return
        sound = _sound(word)
        keys = (sound, word, *_shortenings(word))
        for name in dict.fromkeys(n for key in keys for n in self._by_key.get(key, ())):
            if _is_kin(word, name):
                continue
            if sound == _sound(name) or _is_swap(word, name):
                yield name, True
            elif _is_one_edit(word, name):
                yield name, False


_index_of = lru_cache(maxsize=2)(_Index)


def near_misses(scan: Scan, names: Names) -> list[NearMiss]:
    """Judged by this chapter alone. Whether a word is rare is a question for the whole book."""
    index, found = _index_of(names), dict[str, NearMiss]()
    for run, offsets in scan.remember(runs).items():
        for word, name, is_slip in index.near(run):
            for offset in offsets[:_NEVER_SO_MANY] if word not in found else ():
                at = offset + max(run.find(word), 0)
                miss = NearMiss(word, name, at, _is_used_as_name(scan, run, offset, at))
                is_free = miss.is_name or not is_ordinary(word, scan)
                if is_free and _stands_for(scan, names, run, offset, miss, is_slip):
                    found[word] = miss
                    break
    return list(found.values())


def _is_used_as_name(scan: Scan, run: str, start: int, word_at: int) -> bool:
    if opens_sentence(scan, word_at) and not form_of(run).title:
        return False
    return (
        bool(form_of(run).title) or role_at(scan, start, start + len(run)) >= SentenceRole.ADDRESSED
    )


def _is_foreign(scan: Scan, start: int, end: int) -> bool:
    """Within a phrase of another language, a name takes that language's spelling."""
    before, after = scan.around(start, end, 60)
    words = [*split_words(before)[-3:], *split_words(after)[:3]]
    foreign = sum(word.lower() in english.FOREIGN_WORDS for word in words)
    return foreign > 0 and foreign * 2 > sum(word in english.FUNCTION_WORDS for word in words)


def _stands_for(
    scan: Scan, names: Names, run: str, offset: int, miss: NearMiss, is_slip: bool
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
    if rest and first != name and opens and not form_of(mended).title:
        mended, opens = (rest, False) if is_ordinary(first, scan) else (mended, opens)
    form = form_of(mended)
    if len(form.words) > 1:
        is_known = bool(names.bearers(form)) or mended in scan.remember(runs)
        return is_known or (is_slip and len(name) >= _LONG)
    is_here = name in scan.text
    if form.title:
        return bool(names.bearers(form)) and (is_slip or is_here or len(name) >= _LONG)
    before, after = scan.around(offset, offset + len(run), 8)
    role = role_at(scan, offset, offset + len(run))
    if (
        _DETERMINER.search(before)
        and f"he {name}" not in scan.text
        and role is not SentenceRole.SPEAKS
    ):
        return False
    is_person = after.startswith(_OWNS_OR_IS) or role >= SentenceRole.SUBJECT
    is_alike = word[0] == name[0]
    if len(name) >= _LONG:
        return is_slip or is_person or (is_alike and (is_here or not opens))
    if is_slip:
        return is_person or (is_here and len(name) > _SHORTEST) or not opens
    # `Mars` beside `Mary`: with a letter changed, a short name is too often another word.
    is_telling = len(name) > _SHORTEST or len(word) != len(name)
    return is_here and is_alike and (is_person or (is_telling and not opens))
