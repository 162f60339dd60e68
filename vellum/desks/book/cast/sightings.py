"""Where the bible's characters stand in a chapter, and whether they are in the scene."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.cast.names import Match, Names, is_ordinary, runs
from vellum.desks.book.cast.sentence_roles import SentenceRole, opens_sentence, role_at
from vellum.desks.book.prose.dialogue import Span
from vellum.desks.book.prose.scan import Scan

_WEIGHTS = {
    SentenceRole.SPEAKS: 12,
    SentenceRole.ACTS: 8,
    SentenceRole.ADDRESSED: 6,
    SentenceRole.SUBJECT: 3,
    SentenceRole.NARRATED: 1,
}
_PRESENT = 12
_ARTICLE = regex(r"\b(?:[Tt]he|[Aa]n?|St\.?|Saint) $")


class Sighting(NamedTuple):
    """One place where a character is named."""

    start: int
    end: int
    role: SentenceRole


class Sightings:
    """The places where the bible's characters are named in one chapter.

    They are worked out for one character at a time, since a check asks about few of them.
    """

    def __init__(self, scan: Scan, names: Names) -> None:
        self._scan = scan
        self._runs: dict[str, list[tuple[str, Match]]] = {}
        self._phrases: dict[str, list[Span]] = {}
        self._found: dict[str, list[Sighting]] = {}
        for run in scan.remember(runs):
            if (match := names.match(run)) and self._leads_in(run[: match.skipped]):
                self._runs.setdefault(match.who, []).append((run, match))
        for (phrase, words), who in names.phrases.items():
            if scan.may_hold(words):
                pattern = re.escape(phrase[1:].replace("’", "'")).replace("'", "['’]")
                first = re.escape(phrase[0] + phrase[0].upper())
                found = re.finditer(rf"[{first}](?<!\w.){pattern}(?!\w)", scan.text)
                self._phrases.setdefault(who, []).extend(match.span() for match in found)

    @property
    def candidates(self) -> list[str]:
        """The ids of the characters for whom `of` may find something."""
        return list({**self._runs, **self._phrases})

    def of(self, who: str) -> list[Sighting]:
        """Each place where a character is named, in the order of the text."""
        if who not in self._found:
            self._found[who] = self._search(who)
        return self._found[who]

    def _search(self, who: str) -> list[Sighting]:
        scan = self._scan
        phrased = [Sighting(*span, role_at(scan, *span)) for span in self._phrases.get(who, ())]
        named = (s for run, match in self._runs.get(who, ()) for s in self._at(run, match))
        return sorted((*phrased, *named))

    def _leads_in(self, words: str) -> bool:
        """Whether the words before a name are not part of it.

        `Then Holmes` is Holmes, but `Mycroft Holmes` is not.
        """
        return all(is_ordinary(w, self._scan) or w.endswith(("ly", "ing")) for w in words.split())

    def _at(self, run: str, match: Match) -> Iterator[Sighting]:
        scan = self._scan
        name = run[match.skipped :]
        is_word = " " not in name and is_ordinary(name, scan)
        for offset in scan.remember(runs)[run]:
            start, end = offset + match.skipped, offset + len(run)
            before, after = scan.around(start, end, 8)
            if not match.exact and _ARTICLE.search(before):
                continue
            if match.skipped and not opens_sentence(scan, offset):
                continue  # `New York`, where someone is called York.
            role = role_at(scan, start, end)
            is_plain = role <= SentenceRole.NARRATED and not after.startswith(("’s", "'s"))
            if not (is_word and is_plain and opens_sentence(scan, start)):  # `Will you come?`
                yield Sighting(start, end, role)


def is_present(sightings: list[Sighting], *, sure: bool) -> bool:
    """Whether the sightings put a character in the scene.

    One line of speech is enough. Unless `sure` is set, so are a few weaker signs.
    """
    if sure:
        return any(sighting.role is SentenceRole.SPEAKS for sighting in sightings)
    return sum(_WEIGHTS.get(sighting.role, 0) for sighting in sightings) >= _PRESENT


def in_context(scan: Scan, start: int, end: int, reach: int = 32) -> str:
    """The span with a few whole words on each side."""
    before, after = scan.around(start, end, reach)
    if len(before) >= reach:
        before = "…" + before.partition(" ")[2]
    if len(after) >= reach:
        after = after.rpartition(" ")[0] + "…"
    return f"{before}{scan.text[start:end]}{after}".strip()
