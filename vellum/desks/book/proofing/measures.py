"""Six numbers that describe how a text sounds."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.book.proofing.word_lists import Phrase, load_phrases, stock_phrases
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.language import language_of
from vellum.desks.book.prose.scan import Scan, split_words
from vellum.desks.book.prose.text import Prose

WINDOW = 500
"""Words to a window, so that the type-token ratio does not fall with a text's length."""
HEDGES = ("may", "might", "could", "perhaps", "possibly", "maybe")
_SENTENCE_END = regex(
    r"""
    [.!?…。！？\n]
    (?: (?<= [。！？\n] )                                               # These always end one.
      | (?<! \b[A-Z]\. ) (?<! \b[MDS][rst]\. ) (?<! \bMrs\. )           # Not J. or Mr. or Mrs.
        [”’\"'»)]* [ ] (?! [a-zà-ÿ] )                                   # Not “Why?” she asked.
    )
    """,
    re.VERBOSE,
)
_SPEECH_DASH = regex(r"\n(?:—|--)")


class Metric(NamedTuple):
    """One of the six: its name in the baseline file, and its label in messages."""

    name: str
    label: str
    is_rate: bool
    """Counted for each 1,000 words; otherwise a ratio."""

    def shown(self, value: float | None) -> str:
        if value is None:
            return "–"
        return f"{value:.1f}" if self.is_rate else f"{value:.2f}"


METRICS = {
    metric.name: metric
    for metric in (
        Metric("em-dash", "em dashes", is_rate=True),
        Metric("hedge", "hedges", is_rate=True),
        Metric("tier1-hit", "stock phrases", is_rate=True),
        Metric("dialogue-ratio", "share of dialogue", is_rate=False),
        Metric("ttr", "variety of words", is_rate=False),
        Metric("burstiness", "variation in sentence length", is_rate=False),
    )
}


class Measures(NamedTuple):
    words: int
    values: Mapping[str, float]
    """By metric. One that cannot be measured, for the language or the length, is absent."""


def measure(scan: Scan, phrases: tuple[Phrase, ...] | None, is_english: bool) -> Measures:
    """Works out each metric for a text. Stock phrases are not counted if `phrases` is None."""
    words, text = scan.prose.words, scan.text
    if not words:
        return Measures(0, {})
    dashes = text.count("—") + text.count("--") - text.count("——") - text.count("----")
    counted = {"em-dash": dashes - len(_SPEECH_DASH.findall(f"\n{text}"))}
    if is_english:
        opening = ("Perhaps", "Possibly", "Maybe")
        counted["hedge"] = sum(scan.counts[word] for word in (*HEDGES, *opening))
    if phrases is not None:
        counted["tier1-hit"] = len(scan.remember(stock_phrases, phrases))
    values = {name: count * 1000 / words for name, count in counted.items()}
    spoken = count_words("\n".join(text[start:end] for start, end in scan.speech))
    values["dialogue-ratio"] = min(spoken / words, 1.0)
    return Measures(words, {**values, **dict(_variety(text))})


def measured(files: Files, scan: Scan, stated_language: str) -> Measures:
    """Calls `measure` with the project's own list of phrases. Raises if that is unreadable."""
    is_english = scan.remember(language_of, stated_language) == "en"
    listed = load_phrases(files)
    if listed.document.problem:
        raise listed.document.problem
    return measure(scan, listed.to_use(is_english=is_english), is_english)


def _variety(text: str) -> Iterator[tuple[str, float]]:
    """Yields the type-token ratio and the variation in sentence length, if the text has enough."""
    tokens = split_words(text.lower())
    if windows := range(0, len(tokens) - WINDOW + 1, WINDOW):
        distinct_words = sum(len(set(tokens[at : at + WINDOW])) for at in windows)
        yield "ttr", distinct_words / len(windows) / WINDOW
    spaced = text.replace("—", " ").replace("--", " ")
    sentences = [sentence for sentence in _SENTENCE_END.split(spaced) if sentence.strip()]
    is_spaced = text.count(" ") * 2 > len(tokens)
    lengths = [len(s.split()) if is_spaced else len(s) for s in sentences]
    if len(lengths) > 1:
        mean = sum(lengths) / len(lengths)
        deviation = math.dist(lengths, [mean] * len(lengths)) / len(lengths) ** 0.5
        yield "burstiness", deviation / mean


def pooled(measured: Iterable[Measures]) -> Measures:
    """The measures of several texts as one, in which each counts by its length."""
    texts = list(measured)
    values = {}
    for name in METRICS:
        if weights := [(text.values[name], text.words) for text in texts if name in text.values]:
            values[name] = sum(v * words for v, words in weights) / sum(w for _, w in weights)
    return Measures(sum(text.words for text in texts), values)


def spoken_part(scan: Scan) -> Scan:
    """A scan of only the text's speeches, one to a paragraph."""
    speeches = (scan.text[start:end].strip() for start, end in scan.speech)
    return Scan(scan.document, Prose("\n\n".join(speeches)))
