"""Finds where a text has an old name, whole or in part, and what would stand there instead."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.bible.name_doubts import Doubts, Use
from vellum.desks.book.bible.name_parts import Name, counterparts, folded, parts_of, title_of
from vellum.desks.book.bible.name_setting import GAP, LETTER, has_bare_possessive, setting_of
from vellum.desks.book.cast import english

_ADDRESS = regex(r"\[\[[^][|\n]*\||\]\([^)\n]*\)|\w+://\S+|(?m:^ {0,3}\[[^]^\n]+\]: *\S+)")
_BARE_LINK = regex(r"\[\[[^][|\n]*\]\]")
_UNSPACED = regex(r"[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")
_IS_LETTER = regex(LETTER)


class NamePlace(NamedTuple):
    """One place that has an old name."""

    file: str
    start: int
    end: int
    replacement: str
    phrase: str
    """The name with its title, or with the rest of the longer name that it may be part of."""
    doubt: str
    """Why it may mean something else. Empty if it surely does not."""


class _Hit(NamedTuple):
    file: str
    start: int
    end: int
    replacement: str
    use: Use
    doubt: str


class OldName:
    """One old name, and the name that takes its place.

    `own` are the bearer's names and aliases now, and `others` those of everyone else. Only a
    person's name is also looked for in parts.
    """

    def __init__(
        self, old: str, new: str, own: Sequence[str], others: Sequence[str], *, is_person: bool
    ) -> None:
        self._old, self._new = parts_of(old), parts_of(new)
        self._own = [parts_of(name) for name in own]
        # `Henry’s mother` is no second Henry.
        self._others = [parts_of(name) for name in others if not re.search(r"['’]s\b", name)]
        self._has_article = old.lower().startswith("the ")
        self._in_parts = is_person and self._old.is_proper and self._new.is_proper
        if not self._in_parts:
            self._old, self._new = _whole(old, new)

    def places(self, texts: Mapping[str, str], *, is_rerun: bool = False) -> list[NamePlace]:
        """Every place in these texts, by file, less those that plainly name someone else.

        `is_rerun` says that the texts may hold the new name already, whose words then stay.
        """
        if not self._old.words or not self._new.words:
            return []
        prose = "\n".join(texts.values())
        words = counterparts(self._old, self._new, is_surname=self._is_surname(prose))
        if is_rerun:
            current = {word for name in self._own for word in name.folded}
            pairs = zip(self._old.words, words, strict=True)
            words = [old if folded(old) in current else new for old, new in pairs]
        hits = [hit for file, text in texts.items() for hit in self._hits(file, text, words)]
        doubts = Doubts(self._old, self._own, self._others, [hit.use for hit in hits], prose)
        ours = (hit for hit in hits if not doubts.is_anothers(hit.use))
        return [self._place(hit, texts[hit.file], doubts) for hit in ours]

    def _is_surname(self, prose: str) -> bool:
        """Whether an old name of one word is a surname, going by the titles that it has."""
        if len(self._old.words) > 1:
            return False
        word = self._old.words[0]
        before = re.findall(rf"\b([A-Z]\w+)\.? {re.escape(word)}\b", prose)
        titles = {self._old.title, *map(title_of, before)}
        return bool(titles & (english.SURNAME_TITLES | {"miss"}))

    def _hits(self, file: str, text: str, words: list[str]) -> Iterator[_Hit]:
        # The longest first, so that `John` is not found in `Johnson`.
        any_word = "|".join(map(_spellings, sorted(self._old.words, key=len, reverse=True)))
        is_unspaced = bool(_UNSPACED.match(self._old.words[0]))
        ending = "" if is_unspaced else rf"(?P<plural>e?s|E?S)?(?!{LETTER})"
        pattern = re.compile(rf"(?:{any_word})(?:{GAP}(?:{any_word})(?!{LETTER}))*{ending}")
        matches = list(pattern.finditer(text))
        if not matches:
            return
        addresses = [address.span() for address in _ADDRESS.finditer(text)]
        links = [link.span() for link in _BARE_LINK.finditer(text)]
        for match in matches:
            start = match.start()
            if not is_unspaced and start and _IS_LETTER.match(text, start - 1):
                continue
            if any(first <= start < last for first, last in addresses):
                continue
            plural = "" if is_unspaced else match["plural"] or ""
            found = list(re.finditer(any_word, match[0].removesuffix(plural)))
            doubt = "it may name the family" if plural else ""
            if any(first <= start < last for first, last in links):
                doubt = "it is a link, and may name a file"
            if hit := self._hit(file, text, match, found, words):
                ending_now = _plural_of(hit.replacement) if plural else ""
                yield hit._replace(replacement=hit.replacement + ending_now, doubt=doubt)

    def _hit(
        self, file: str, text: str, match: re.Match[str], found: list[re.Match[str]], new: list[str]
    ) -> _Hit | None:
        """What one run of the name's words would become. None if it would stay as it is."""
        indexes = [self._index_of(word[0], at) for at, word in enumerate(found)]
        is_whole = len(indexes) > 1 and indexes == list(range(len(new)))
        words = [new[index] for index in indexes]
        if is_whole and len(self._new.words) != len(new):
            words = list(self._new.words)
        elif len(self._new.words) == 1 < len(new):
            words = words[:1]
        old = tuple(self._old.folded[index] for index in indexes)
        renamed = tuple(folded(word) for word in words if word)
        setting = setting_of(text, *match.span())
        start = match.start()
        title = self._new_title(setting.title)
        if (old == renamed and not title) or not renamed:
            return None
        gaps = [match[0][a.end() : b.start()] for a, b in pairwise(found)]
        replacement = _joined([word for word in words if word], gaps)
        if title:
            start = setting.title_start
            replacement = title + text[start + len(setting.title) : match.start()] + replacement
        replacement = _cased_like(match[0], replacement, keeps_initial=not self._old.is_proper)
        is_surname = len(new) > 1 and indexes == [len(new) - 1]
        if self._has_article and folded(setting.before) == "the":
            setting = setting._replace(before="")
        return _Hit(
            file, start, match.end(), replacement, Use(old, renamed, is_surname, setting), ""
        )

    def _index_of(self, typed: str, expected: int) -> int:
        """Which of the name's words this is. A name may have the same word twice."""
        words = enumerate(self._old.words)
        fitting = [index for index, word in words if re.fullmatch(_spellings(word), typed)]
        return expected if expected in fitting else fitting[0]

    def _new_title(self, typed: str) -> str:
        """The title that takes this one's place, if the new name has another than the old."""
        differs = self._new.title not in ("", self._old.title)
        return (
            self._new.titles[-1] if differs and typed and title_of(typed) == self._old.title else ""
        )

    def _place(self, hit: _Hit, text: str, doubts: Doubts) -> NamePlace:
        setting, end, replacement = hit.use.setting, hit.end, hit.replacement
        doubt = hit.doubt or doubts.about(hit.use)
        if not doubt and not self._old.is_proper and not _UNSPACED.match(self._old.words[0]):
            doubt = "these are also ordinary words"
        is_possessive = has_bare_possessive(text, end)
        if is_possessive is not False and replacement[-1] not in "sS":
            replacement += text[end] + ("S" if replacement.isupper() else "s")
            end += 1
            if is_possessive is None:
                doubt = doubt or "the apostrophe may close a quotation"
        name = text[setting.title_start : hit.end]
        neighbours = (setting.before, setting.after) if "name" in doubt else ("", "")
        before, after = (word if _is_name_like(word) else "" for word in neighbours)
        phrase = " ".join(re.split(GAP, f"{before} {name} {after}".strip()))
        return NamePlace(hit.file, hit.start, end, replacement, phrase, doubt)


def _whole(old: str, new: str) -> tuple[Name, Name]:
    """Two names as one word each, without an article that both have."""
    first, second = old.split(), new.split()
    if first[1:] and second[1:] and first[0].lower() == second[0].lower() == "the":
        first, second = first[1:], second[1:]
    elif first[1:] and first[0].lower() == "the" and first[1][0].isupper():
        first = first[1:]
    return Name((), (" ".join(first),) if first else ()), Name((), (" ".join(second),))


@cache
def _spellings(word: str) -> str:
    """A pattern for a word as typed, with a capital or in capitals, however it is encoded."""
    cased = {word, word.upper(), word[0].upper() + word[1:]}
    forms = {unicodedata.normalize(form, each) for each in cased for form in ("NFC", "NFD")}
    escaped = (GAP.join(map(re.escape, form.split())) for form in sorted(forms))
    return "|".join(re.sub("['’]", "['’]", form) for form in escaped)


def _joined(words: list[str], gaps: list[str]) -> str:
    """The words with the gaps that were there, so that a line ends where it did."""
    if len(gaps) >= len(words):
        gaps = sorted(gaps, key=lambda gap: gap == " ")
    gaps = [*gaps, *[" "] * len(words)]
    return "".join(word + gap for word, gap in zip(words[:-1], gaps, strict=False)) + words[-1]


def _cased_like(found: str, replacement: str, *, keeps_initial: bool) -> str:
    if found.isupper() and len(found) > 1:
        return replacement.upper()
    if keeps_initial and found[0].isupper():
        return replacement[0].upper() + replacement[1:]
    return replacement


def _plural_of(name: str) -> str:
    ending = "es" if name.lower().endswith(("s", "x", "z", "ch", "sh")) else "s"
    return ending.upper() if name.isupper() else ending


def _is_name_like(word: str) -> bool:
    return word[:1].isupper() and folded(word).partition("'")[0] not in english.FUNCTION_WORDS | {
        "i"
    }


def without_overlaps(places: list[NamePlace]) -> list[NamePlace]:
    """The places of several old names in order, with only the longest of any that overlap."""
    kept: list[NamePlace] = []
    for place in sorted(places, key=lambda p: (p.file, p.start, -p.end, bool(p.doubt))):
        if not kept or kept[-1].file != place.file or kept[-1].end <= place.start:
            kept.append(place)
    return kept


def replaced(text: str, places: Sequence[NamePlace]) -> str:
    """The text with the new name in each of these places, which are in order."""
    pieces: list[str] = []
    copied = 0
    for place in places:
        pieces += text[copied : place.start], place.replacement
        copied = place.end
    return "".join(pieces) + text[copied:]
