"""Small helpers for messages that people read."""

import re
import unicodedata
from collections.abc import Iterable

from vellum.core.patterns import regex

_WORD = regex(r"[^\W_]+")
_UNPRINTABLE = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: `1 file`, `1,200 files`."""
    if number == 1:
        return f"{number:,} {noun}"
    return f"{number:,} {plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Joins items as a sentence does: `a, b and c`."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that is spelt most like a word, if any is close."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, list(choices), n=1, cutoff=0.7)), None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A question to put before a fix, or nothing when no choice is close."""
    match = nearest(word, choices)
    return f"Did you mean {match}? " if match else ""


def shortened(text: str, width: int = 80) -> str:
    """The text on one line, cut to this width with an ellipsis."""
    # The text may quote a file's name, which need not be UTF-8.
    line = " ".join(text[: width * 4].split()).encode(errors="replace").decode()
    return line if len(line) <= width else line[: width - 1] + "…"


def printable(text: str) -> str:
    """Disarm escape codes, so that a file's text cannot drive the terminal."""
    return _UNPRINTABLE.sub("\ufffd", text)


def as_typed(word: str) -> str:
    """Quotes a word for a command to be pasted, in double quotes if it can, for Windows."""
    if re.fullmatch(r"[\w./-]+", word):
        return word
    if not re.search(r'["$`!\\]', word):
        return f'"{word}"'
    from shlex import quote

    return quote(word)


def slug(text: str) -> str:
    """Lower-case words joined by hyphens. Letters of any alphabet are kept."""
    lowered = unicodedata.normalize("NFC", text).lower().replace("'", "").replace("’", "")
    return "-".join(_WORD.findall(lowered))


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
