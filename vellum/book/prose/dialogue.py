"""Finds the spoken words in paragraphs, in the quotation styles of many languages."""

import re
from collections.abc import Iterable, Iterator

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
_OPENER = re.compile(rf"[{''.join(_CLOSERS)}]|(?<![^\s(\[—–*_-])(?:‘|'(?!{ELISIONS}))(?=\S)")
_SINGLE_CLOSER = re.compile(r"(?<=\S)['’](?!\w)")
_TRAILING_CLOSER = re.compile("[”»」]")
_LEADING_DASH = re.compile(r"[*_]*(?:([—–―])|(--)|-)")


def speeches(paragraphs: Iterable[str]) -> Iterator[str]:
    """A speech that its paragraph leaves open runs on to the next."""
    running = False
    for paragraph in paragraphs:
        dash = _LEADING_DASH.match(paragraph)
        if dash:
            # Within the line, each further dash passes between speech and narration.
            yield from paragraph[dash.end() :].split(dash[1] or dash[2] or " - ")[::2]
            running = False
            continue
        position = _run_on(paragraph) if running else 0
        if position:
            yield paragraph[:position]
        running = position > len(paragraph)
        while opener := _OPENER.search(paragraph, position):
            end = _end_of_speech(paragraph, opener)
            running = end is None
            yield paragraph[opener.end() : end]
            position = len(paragraph) if end is None else end + 1


def _run_on(paragraph: str) -> int:
    """How far a speech from the paragraph before reaches, when it is not opened again."""
    if paragraph.startswith("»") and "«" not in paragraph:  # French reopens with the closer.
        return paragraph.find("»", 1) + 1 or len(paragraph) + 1
    closer = _TRAILING_CLOSER.search(paragraph)
    opener = _OPENER.search(paragraph)
    if closer and closer.start() and (not opener or closer.start() <= opener.start()):
        return closer.end()
    return 0


def _end_of_speech(paragraph: str, opener: re.Match[str]) -> int | None:
    if opener[0] in _CLOSERS:
        closer = re.compile(f"[{_CLOSERS[opener[0]]}]").search(paragraph, opener.end())
        return closer.start() if closer else None
    # After a letter, the mark may be the apostrophe of "the boys' boat": prefer a surer end.
    likely = None
    position = opener.end()
    while candidate := _SINGLE_CLOSER.search(paragraph, position):
        if likely is not None and re.search(r"\s['‘]\S", paragraph[position : candidate.start()]):
            break
        if not paragraph[candidate.start() - 1].isalnum():
            return candidate.start()
        likely, position = candidate.start(), candidate.end()
    return likely
