"""Why a file's bytes are not text in the encoding that was tried, and what to do about it."""

import codecs
from typing import NamedTuple

from vellum.core.text.encodings import detect_encoding, encoding_name

SAVE_AS_UTF8 = "Open it in your editor and save it as UTF-8."


class Garbled(NamedTuple):
    """Where a text is garbled, the likely cause, and what to do."""

    line: int
    quote: str
    cause: str
    fix: str


def bad_byte(data: bytes) -> Garbled | None:
    """The first bad byte of a file that is otherwise UTF-8."""
    text = data.decode(errors="replace")
    sound = data.decode(errors="ignore")
    bad = len(text) - len(sound)
    good = len(sound) - len(sound.encode("ascii", "ignore"))
    if bad == 0 or (good < bad and not data.startswith(codecs.BOM_UTF8)):
        return None
    place = text.index("\ufffd")
    return Garbled(
        _first_bad_line(text),
        around(text, place),
        "It is UTF-8 with a byte that is not text, which garbles its accents and curly quotes.",
        "Open it as UTF-8 in your editor, retype the bad character on this line, and save it.",
    )


def why_unreadable(data: bytes) -> Garbled:
    """The likely cause, for a project's file that fits none of the encodings allowed there."""
    if damage := bad_byte(data):
        return damage
    text = data.decode(errors="replace")
    line = _first_bad_line(text)
    likely = detect_encoding(data)
    if likely.startswith("utf"):
        cause = "It holds bytes that are not text in UTF-8, UTF-16 or Windows-1252."
        return Garbled(line, "", cause, SAVE_AS_UTF8)
    return saved_as(likely, line, "")


def saved_as(encoding: str, line: int, quote: str) -> Garbled:
    """Reports a project's file as being in an encoding that only an import may have."""
    name = encoding_name(encoding)
    cause = f"It seems to be saved as {name}, which vellum reads only on import."
    return Garbled(line, quote, cause, f"Open it as {name} in your editor, and save it as UTF-8.")


def around(text: str, place: int) -> str:
    """A few words from either side of a place, within its line."""
    before = text[max(0, place - 25) : place].rpartition("\n")[2]
    after = text[place : place + 35].partition("\n")[0]
    return (before + after).strip()


def _first_bad_line(text: str) -> int:
    return text.partition("\ufffd")[0].count("\n") + 1
