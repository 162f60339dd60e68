"""Finds the spoken words in paragraphs, in the quotation styles of many languages."""

import re
from collections.abc import Iterable, Iterator

from vellum.core.patterns import regex

Span = tuple[int, int]

_CLOSERS = {
    "“": '”"',
    '"': '"”',
    "«": "»",
    "»": "«",
    "„": "“”",
    "「": "」",
    "『": "』",
}
ELISIONS = r"\d|(?:[Tt]is|[Tt]was|[Tt]were|[Tt]will|em|til|till|cause|bout|round|n)\b"
# One class comes first, so that the search skips straight to the next mark.
_OPENER = regex(
    rf"""
    [{"".join(_CLOSERS)}‘']
    (?: (?<! [‘'] )                         # Any but a single quote opens a speech.
      | (?<! [^\s(\[—–*_-] . )              # A single quote must start a word,
        (?! (?<=') (?: {ELISIONS} ) )       # which is not 'tis or '45,
        (?= \S )                            # and have no space after it.
    )
    """,
    re.VERBOSE,
)
_CLOSER = {opener: re.compile(f"[{closers}]") for opener, closers in _CLOSERS.items()}
_SINGLE_CLOSER = regex(r"(?<=\S)['’](?!\w)")
_TRAILING_CLOSER = regex("[”»」]")
_LEADING_DASH = regex(r"[*_]*(?:([—–―])|(--)|-)")


def speeches(paragraphs: Iterable[str]) -> Iterator[str]:
    """Yields the words of each speech, without its quotation marks."""
    for paragraph, spans in speech_spans(paragraphs):
        for start, end in spans:
            yield paragraph[start:end]


def speech_spans(paragraphs: Iterable[str]) -> Iterator[tuple[str, list[Span]]]:
    """Each paragraph, and where it is spoken. A speech that is left open runs on to the next."""
    running = False
    for paragraph in paragraphs:
        if dash := _LEADING_DASH.match(paragraph):
            yield paragraph, _between_dashes(paragraph, dash)
            running = False
            continue
        position = _run_on(paragraph) if running else 0
        spans = [(0, min(position, len(paragraph)))] if position else []
        running = position > len(paragraph)
        while opener := _OPENER.search(paragraph, position):
            end = _end_of_speech(paragraph, opener)
            running = end is None
            spans.append((opener.end(), len(paragraph) if end is None else end))
            position = spans[-1][1] + 1
        yield paragraph, spans


def _between_dashes(paragraph: str, dash: re.Match[str]) -> list[Span]:
    """The speeches in a paragraph that opens with a dash.

    Each further dash passes between speech and narration.
    """
    separator = dash[1] or dash[2] or " - "
    start = dash.end()
    spans = []
    for piece in paragraph[start:].split(separator):
        spans.append((start, start + len(piece)))
        start += len(piece) + len(separator)
    return spans[::2]


def _run_on(paragraph: str) -> int:
    """How far a speech from the paragraph before reaches, when it is not opened again."""
    if paragraph.startswith("»") and "«" not in paragraph:  # French reopens with the closer.
        end = paragraph.find("»", 1)
        return end + 1 if end >= 0 else len(paragraph) + 1
    closer = _TRAILING_CLOSER.search(paragraph)
    opener = _OPENER.search(paragraph)
    if closer and closer.start() and (not opener or closer.start() <= opener.start()):
        return closer.end()
    return 0


def _end_of_speech(paragraph: str, opener: re.Match[str]) -> int | None:
    """The offset of a speech's closing quote, or None if the paragraph leaves it open."""
    if opener[0] in _CLOSERS:
        closer = _CLOSER[opener[0]].search(paragraph, opener.end())
        return closer.start() if closer else None
    # After a letter, the mark may be the apostrophe of "the boys' boat": prefer a surer end.
    likely = None
    position = opener.end()
    while candidate := _SINGLE_CLOSER.search(paragraph, position):
        if likely is not None and re.search(r"\s['‘]\S", paragraph[position : candidate.start()]):
            break
        if not paragraph[candidate.start() - 1].isalnum():
            return candidate.start()
        likely = candidate.start()
        position = candidate.end()
    return likely
