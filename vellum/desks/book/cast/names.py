"""Which character a run of capitalised words names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.core.wording import listed, slug
from vellum.desks.book.cast import english
from vellum.desks.book.prose.scan import Scan, split_words

_CAPITAL = "[{}]".format(
    "".join(c for c in map(chr, (*range(0x530), *range(0x1E00, 0x1F00))) if c.isupper())
)
# A word after its capital, with its hyphens and apostrophes, but without `'s`. `I` is no name.
_REST = r"(?<!I(?!\w))[^\W\d]*+(?:(?:-|['’](?!(?:s|d|ll|ve|re|m|t)\b))[^\W\d]++)*+(?!\w)"
_ABBREVIATED = "|".join(rf"(?<=\b{short}\.)" for short in (*english.ABBREVIATIONS, "[A-Z]"))
# What joins two words of a name: a space, particles (` de la `), or an abbreviation's stop.
_JOIN = rf"(?: (?:(?:{'|'.join(sorted(english.PARTICLES))}) ){{0,2}}|\.(?:{_ABBREVIATED}) )"
RUN = regex(rf"{_CAPITAL}(?<!\w.){_REST}(?:{_JOIN}{_CAPITAL}{_REST}){{0,7}}")
"""A run of capitalised words: `Mr. Sherlock Holmes`, `Catherine de Bourgh`, also `When Holmes`."""


class NameForm(NamedTuple):
    """One way to name someone."""

    title: str
    words: tuple[str, ...]


class Match(NamedTuple):
    """The character whom a run names. It is `exact` if the bible has that very form."""

    who: str
    skipped: int
    """How many characters of the run stand before the name."""
    exact: bool


def runs(scan: Scan) -> dict[str, list[int]]:
    """Each run of capitalised words, and the offsets at which it stands."""
    found: dict[str, list[int]] = {}
    for run in RUN.finditer(scan.text):
        found.setdefault(run[0], []).append(run.start())
    return found


@lru_cache(maxsize=1 << 16)
def form_of(name: str) -> NameForm:
    """Splits a name into its title and its words, without initials and particles.

    A title that stands alone, such as `Queen`, is a name.
    """
    tokens = name.replace("Right Hon", "Hon").replace("’", "'").replace(".", " ").split()
    title = ""
    while len(tokens) > 1 and (word := tokens[0].lower()) in english.TITLES:
        title = english.SPELT_OUT.get(word, word)
        tokens = tokens[1:]
    words = [t for t in tokens if len(t) > 1 and t.lower() not in english.PARTICLES]
    return NameForm(title, tuple(words or tokens))


def is_ordinary(word: str, scan: Scan) -> bool:
    """Whether a word is a common one, which may owe its capital to the start of a sentence."""
    lowered = word.lower()
    return lowered in english.FUNCTION_WORDS or lowered in scan.counts


class Names:
    """The bible's characters, each with their name and aliases."""

    def __init__(self, people: Iterable[tuple[str, tuple[str, ...]]]) -> None:
        self._forms: dict[str, list[NameForm]] = {}
        self._exact: dict[NameForm, set[str]] = {}
        self.parts: dict[str, set[str]] = {}
        phrases: dict[str, set[str]] = {}
        for who, names in people:
            for typed in names:
                bare = re.sub(r'["“”()]|,? [JS]r\.?$', "", unicodedata.normalize("NFC", typed))
                name = re.sub(r"^[Tt]he (?=[A-Z])", "", " ".join(bare.split()))
                if RUN.fullmatch(name):
                    self._add(who, form_of(name))
                elif split_words(name):
                    phrases.setdefault(name, set()).add(who)
                    if name[0].isupper() and (run := RUN.search(name)):
                        self._add(who, form_of(run[0]), exact=False)
        self.phrases = {
            (name, tuple(split_words(name.lower()))): next(iter(owners))
            for name, owners in phrases.items()
            if len(owners) == 1
        }
        """Names that are not all capitalised, such as `the convict`, with their words."""
        self._matches: dict[str, Match | None] = {}

    def _add(self, who: str, form: NameForm, *, exact: bool = True) -> None:
        self._forms.setdefault(who, []).append(form)
        if exact:
            self._exact.setdefault(form, set()).add(who)
        for word in form.words:
            self.parts.setdefault(word, set()).add(who)

    def match(self, run: str) -> Match | None:
        """The one character whom a run names, or None.

        The name may follow other words, which the caller must judge: `When`, or `Hugo`.
        """
        if run not in self._matches:
            self._matches[run] = self._match(run)
        return self._matches[run]

    def _match(self, run: str) -> Match | None:
        if form_of(run).words[-1] not in self.parts:
            return None
        skipped = 0
        for token in run.split(" "):
            form = form_of(run[skipped:])
            if owners := self._exact.get(form) or self.bearers(form):
                if len(owners) > 1:
                    return None
                return Match(next(iter(owners)), skipped, form in self._exact)
            if form.title or (token in self.parts and token.lower() not in english.FUNCTION_WORDS):
                break  # `Mrs. Selden` is not `Selden`.
            skipped += len(token) + 1
        return None

    def bearers(self, form: NameForm) -> set[str]:
        """The ids of everyone whom this form could name."""
        owners = set.intersection(*(self.parts.get(word, set()) for word in form.words))
        fitting = {who for who in owners if _fits(form, self._forms[who])}
        if len(owners) < 2 or not fitting:
            return fitting
        # A shared name decides nothing, unless one of them is known by this very title.
        holders = {who for who in fitting if any(k.title == form.title for k in self._forms[who])}
        return owners if form.title in ("", "miss") or not holders else holders


def _fits(form: NameForm, own: list[NameForm]) -> bool:
    """Whether a form could name someone who is known by the forms in `own`."""
    titles = {known.title for known in own} - {""}
    sexes = set(map(english.sex_of, titles)) - {""}
    word = form.words[-1]
    sex = english.sex_of(form.title)
    if not form.title:
        # A woman who is only ever `Mrs. Hudson` is never plain `Hudson`.
        formal = (k for k in own if k.title in english.FEMALE_TITLES and k.words == (word,))
        is_ours = any(len(known.words) > 1 and word in known.words for known in own)
        return is_ours or not any(formal)
    if form.title in titles:
        return True
    if sex and sexes - {sex}:
        return False
    is_first = any(len(known.words) > 1 and known.words[0] == form.words[0] for known in own)
    if form.title in english.SURNAME_TITLES:
        return sex != "f" and (len(form.words) > 1 or not is_first)
    return is_first or (sex == "m" and not titles)


@lru_cache(maxsize=2)
def names_for(people: tuple[tuple[str, tuple[str, ...]], ...]) -> Names:
    """`Names`, as the same object for the same bible, so that earlier matches stay good."""
    return Names(people)


def who_is(typed: str, people: Mapping[str, Iterable[str]]) -> str | None:
    """The id of whom a person means by a name, an alias or a part of one, in any case.

    None if there is no such character. Raises if there are several.
    """
    wanted = slug(typed)
    names = {who: list(map(slug, own)) for who, own in people.items()}
    found = [who for who, own in names.items() if wanted in own]
    if not found:
        part = f"-{wanted}-"
        found = [who for who, own in names.items() if any(part in f"-{name}-" for name in own)]
    if len(found) > 1:
        raise VellumError(f"“{typed}” could be {listed(found[:6], 'or')}.", "Give one of these.")
    return found[0] if found else None
