"""Every capitalised name in a manuscript, with the signs of whether it is a person's."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from vellum.core.checks.finding import Location
from vellum.core.patterns import regex
from vellum.desks.book.cast import english
from vellum.desks.book.cast.names import NameForm, form_of, runs
from vellum.desks.book.cast.sentence_roles import SentenceRole, opens_sentence, role_at
from vellum.desks.book.cast.sightings import in_context
from vellum.desks.book.prose.scan import Scan

Sign = Literal[
    "mid-sentence",  # Its capital is not just that of a sentence.
    "after-determiner",  # the Pequod
    "possessive",  # Ada's
    "place",  # in London
    "verb-follows",  # Ada knew
    "male",  # The next pronoun is he, his or himself.
    "female",
]
"""Something about one use of a name that hints at what it names."""

_PRONOUN = regex(
    r"""
      \b (?: ([Hh]e|[Hh]is|himself) | [Ss]he | [Hh]er | herself ) \b
    | [“\"]                                         # A speech ends the search,
    | (?<= [a-z,][ ] ) [A-Z] (?=[a-z]) \w+ \W       # and so does another name.
    """,
    re.VERBOSE,
)
_WHERE = regex(r"\b(?:in|into|near|towards?|through|across|at|from|reached|left) $", re.I)
_ADVERBIAL = regex(r"\b(?:In|At|On|By|From|Near|After|Before|Since)(?: [a-z]+){0,4} $")
_WITHIN = ("in ", "into ", "near ", "through ", "across ")
_DETERMINED = regex(r"\b(?:the|an?|this|that|these|those|his|her|my|our|their) $", re.I)


@dataclass(eq=False)
class Tally:
    """How one form of a name is used. Tallies add up to a person's."""

    spellings: Counter[str] = field(default_factory=Counter)
    roles: Counter[SentenceRole] = field(default_factory=Counter)
    signs: Counter[Sign] = field(default_factory=Counter)
    chapters: set[int] = field(default_factory=set)
    sample: tuple[SentenceRole, Location] | None = None

    @property
    def count(self) -> int:
        return self.spellings.total()

    @property
    def sex(self) -> english.Sex:
        """The sex of the pronouns that follow it, if they mostly agree."""
        male, female = self.signs["male"], self.signs["female"]
        if male > female * 2 + 1:
            return "m"
        return "f" if female > male * 2 + 1 else ""

    @property
    def narrated(self) -> int:
        """How often the narrator uses it."""
        return self.count - self.roles[SentenceRole.SPOKEN_OF] - self.roles[SentenceRole.ADDRESSED]

    def add(self, other: "Tally") -> None:
        self.spellings += other.spellings
        self.roles += other.roles
        self.signs += other.signs
        self.chapters |= other.chapters
        if other.sample and (not self.sample or other.sample[0] > self.sample[0]):
            self.sample = other.sample


def census(scans: Mapping[int, Scan]) -> dict[NameForm, Tally]:
    """Tallies every use of each form of a name, in chapters given by number."""
    words = Counter[str]()
    for scan in scans.values():
        words.update(scan.counts)
    tallies: dict[NameForm, Tally] = {}
    for number, scan in scans.items():
        for name, start in _names(scan, words):
            name, start = _after_adverbial(scan, name, start)
            tally = tallies.setdefault(form_of(name), Tally())
            tally.chapters.add(number)
            _note(tally, scan, name, start)
    return tallies


def _names(scan: Scan, words: Counter[str]) -> Iterator[tuple[str, int]]:
    """Yields each name and its offset, without a word before it that only opens the sentence."""
    for run, offsets in scan.remember(runs).items():
        if any(token.isupper() and len(token.rstrip(".")) > 1 for token in run.split()):
            continue
        if inner := _title_within(run):
            yield from ((run[inner:], start + inner) for start in offsets)
            continue
        first, _, rest = run.partition(" ")
        lowered = first.lower().partition("-")[0]
        is_word = lowered in english.FUNCTION_WORDS or words[lowered] * 2 > words[first]
        if rest and words[first] < 3 and lowered.endswith(("ly", "ing")):
            is_word = True  # `Slowly Ada turned`
        is_titled = bool(form_of(run).title)
        for start in offsets:
            if is_titled or not (is_word and opens_sentence(scan, start)):
                yield run, start
            elif rest[:1].isupper():
                yield rest, start + len(first) + 1
            elif not rest and role_at(scan, start, start + len(run)) is SentenceRole.SPEAKS:
                yield run, start  # `Will said`


def _after_adverbial(scan: Scan, name: str, start: int) -> tuple[str, int]:
    """The name and its offset without a first word that ends a phrase: `In October Pierre left`."""
    first, _, rest = name.partition(" ")
    if rest[:1].isupper() and not form_of(name).title:
        before, after = scan.around(start, start + len(name), 60)
        if _ADVERBIAL.search(before) and re.match(r" [a-z]", after):
            return rest, start + len(first) + 1
    return name, start


def _title_within(run: str) -> int:
    """Where a title opens a name in the midst of a run: `In August Prince Andrew`. Else 0."""
    tokens, at = run.split(" "), 0
    for token in tokens[:-1]:
        if token.rstrip(".").lower() in english.TITLES:
            return at
        at += len(token) + 1
    return 0


def _note(tally: Tally, scan: Scan, name: str, start: int) -> None:
    """Adds one use of a name to its tally."""
    end = start + len(name)
    role = role_at(scan, start, end)
    before, after = scan.around(start, end, 120)
    before = before[-10:]
    tally.spellings[name] += 1
    tally.roles[role] += 1
    if not opens_sentence(scan, start):
        tally.signs["mid-sentence"] += 1
    if _DETERMINED.search(before):
        tally.signs["after-determiner"] += 1
    if after.startswith(("’s", "'s")):
        tally.signs["possessive"] += 1
    elif where := _WHERE.search(before):
        tally.signs["place"] += 2 if where[0].lower() in _WITHIN else 1
    elif role is SentenceRole.SPOKEN_OF or role is SentenceRole.NARRATED:
        following = after.split(" ", 2)[1] if after.startswith(" ") else ""
        verbs = (english.SPEECH_VERBS, english.ACTION_VERBS, english.MIND_VERBS)
        if any(following in kind for kind in verbs):
            tally.signs["verb-follows"] += 1
    if (pronoun := _PRONOUN.search(after)) and pronoun[0].isalpha():
        is_subject = role in (SentenceRole.SUBJECT, SentenceRole.ACTS, SentenceRole.SPEAKS)
        sex: Sign = "male" if pronoun[1] else "female"
        tally.signs[sex] += 3 if is_subject else 1
    if tally.sample is None or role > tally.sample[0]:
        tally.sample = role, scan.place(start, in_context(scan, start, end))
