"""The author's word lists: phrases to avoid, and invented words that are spelt right."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.formats.document import Document, load_plain
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.book.model.layout import AVOID, VOCABULARY
from vellum.desks.book.prose.comments import GAP, strip_comments
from vellum.desks.book.prose.counting import has_han
from vellum.desks.book.prose.scan import Scan, split_words

DEFAULT_PHRASES = (
    "a testament to",
    "rich tapestry",
    "a tapestry of",
    "a symphony of",
    "a kaleidoscope of",
    "a dance of light and shadow",
    "the air was thick with",
    "couldn't help but",
    "shiver down * spine",
    "shivers down * spine",
    "breath * didn't know",
    "breath * hadn't realized",
    "breath * hadn't realised",
    "barely above a whisper",
    "little did * know",
    "what felt like an eternity",
    "time seemed to stand still",
    "the tension was palpable",
    "sparkled with mischief",
    "a mix of emotions",
    "only time would tell",
)
_ANY_WORD = "*"
_BULLET = regex(r"^(?:[-+•–—]|\d{1,3}[.)])\s+")


class Phrase(NamedTuple):
    typed: str
    words: tuple[str, ...]


class Phrases(NamedTuple):
    """The phrases to avoid: the project's own list, or the default one."""

    document: Document
    phrases: tuple[Phrase, ...]
    is_default: bool = False

    def to_use(self, *, is_english: bool) -> tuple[Phrase, ...] | None:
        """The phrases for a chapter, or None if there is no list for its language."""
        return self.phrases if is_english or not self.is_default else None


class Vocabulary(NamedTuple):
    document: Document
    words: frozenset[str] = frozenset()
    """In lower case."""


def _phrase(typed: str) -> Phrase:
    return Phrase(typed, tuple(split_words(typed.lower())))


_DEFAULT = Phrases(Document(AVOID), tuple(map(_phrase, DEFAULT_PHRASES)), is_default=True)


def load_phrases(files: Files) -> Phrases:
    """Loads the project's list, or else the default. An empty file means no phrases."""
    return files.load(AVOID, _load_phrases) if files.has(AVOID) else _DEFAULT


def _load_phrases(files: Files, path: str) -> Phrases:
    document = load_plain(files, path)
    lines = (line.strip() for line in unicodedata.normalize("NFC", document.body).split("\n"))
    listed = (_BULLET.sub("", line).rstrip(",;") for line in lines if not line.startswith("#"))
    typed = (line.strip('"“” ') for line in listed)
    phrases = map(_phrase, dict.fromkeys(typed))
    return Phrases(document, tuple(phrase for phrase in phrases if phrase.words))


def load_vocabulary(files: Files) -> Vocabulary:
    """Loads `kb/vocab.md`. Every word counts, so it may be a list, a table or running notes."""
    if not files.has(VOCABULARY):
        return Vocabulary(Document(VOCABULARY))
    return files.load(VOCABULARY, _load_vocabulary)


def _load_vocabulary(files: Files, path: str) -> Vocabulary:
    document = load_plain(files, path)
    text = unicodedata.normalize("NFC", strip_comments(document.body)[0].replace(GAP, " "))
    return Vocabulary(document, frozenset(split_words(text.lower())))


def stock_phrases(scan: Scan, phrases: tuple[Phrase, ...]) -> list[tuple[int, str, str]]:
    """The offset, the words and the list's entry for each stock phrase in the narration."""
    found = []
    for phrase in phrases:
        if not scan.may_hold(phrase.words):
            continue
        for match in _matches(scan, phrase.typed):
            if scan.is_narrated(match.start()):
                found.append((match.start(), match[0], phrase.typed))
    return sorted(found)


def _matches(scan: Scan, typed: str) -> Iterator[re.Match[str]]:
    words = typed.replace("’", "'").split()
    pieces = (r"[\w’']+" if w == _ANY_WORD else re.escape(w).replace("'", "['’]") for w in words)
    pattern = " ".join(pieces)
    if not has_han(typed):  # Chinese and Japanese have no spaces to end a word.
        pattern = rf"(?<!\w){pattern}(?!\w)"
    return re.finditer(pattern, scan.text, re.IGNORECASE)
