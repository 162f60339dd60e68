"""The encodings that text from outside may be in: telling which, and naming them."""

import codecs
import re

from vellum.core.checks.errors import VellumError
from vellum.core.text.odd_words import has_only_typography, misspelt_words

COMMON_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{number}" for number in range(1250, 1259)),
    *("cp850", "cp866", "cp874", "iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u"),
    *("mac-roman", "mac-cyrillic", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
"""Those in which people save prose. With the rest, plain `~{` could be taken for Chinese."""

_NAMES = {
    "utf-8-sig": "UTF-8",
    "mac-roman": "MacRoman",
    "mac-cyrillic": "MacCyrillic",
    "big5hkscs": "Big5-HKSCS",
}
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")
_MARGIN = 1.5
"""How many times likelier another reading must be."""
LATIN_CODE_PAGES = ("cp1252", "mac-roman", "cp1250", "cp850")
"""Those that are mistaken for each other in a text with few accents, the commonest first."""


def detect_encoding(data: bytes) -> str:
    """Python's name for the likeliest encoding, judged from all of the data."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=COMMON_ENCODINGS, compat_names=False
    )["encoding"]
    if found == "mac-roman" and has_only_typography(data.decode("cp1252", "replace")):
        return "cp1252"
    if found in LATIN_CODE_PAGES and _is_mostly_misspelt(data.decode(found, "replace")):
        return _sounder_encoding(data) or found
    # chardet names none for text with many control characters, such as a terminal's colours.
    return "utf-8" if found is None or found == "ascii" else found


def _is_mostly_misspelt(text: str) -> bool:
    accented = [word for word in text.split() if not word.isascii()]
    return 2 * len(misspelt_words(text)) > len(accented)


def _sounder_encoding(data: bytes) -> str | None:
    """The likeliest Latin code page in which no word is misspelt.

    chardet alone scores `cafŽ` and `café` alike.
    """
    import chardet

    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=LATIN_CODE_PAGES, compat_names=False
    )
    for encoding in filter(None, (guess["encoding"] for guess in guesses)):
        if not misspelt_words(data.decode(encoding, "replace")):
            return encoding
    return None


def likelier_encoding(sample: bytes, taken: str, margin: float = _MARGIN) -> str | None:
    """An encoding that explains these bytes much better than the one that was taken."""
    import chardet

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=COMMON_ENCODINGS, compat_names=False
    )
    reading = sample.decode(taken, "replace")
    best = guesses[0]
    alike = (
        guess["confidence"]
        for guess in guesses
        if guess["encoding"] and sample.decode(guess["encoding"], "replace") == reading
    )
    return best["encoding"] if best["confidence"] > margin * max(alike, default=0) else None


def decode_lossily(data: bytes) -> str:
    """In the likeliest encoding, with U+FFFD for any byte that is not text in it."""
    return data.decode(detect_encoding(data), "replace")


def encoding_name(encoding: str) -> str:
    """The name that an editor's menu shows. `known_encoding` accepts it."""
    name = _NAMES.get(encoding, encoding.upper())
    return re.sub(r"^CP(?=125\d)", "Windows-", name).replace("ISO8859", "ISO-8859")


def known_encoding(typed: str) -> str:
    """Python's name for an encoding that a person typed."""
    try:
        "a".encode(typed)  # Fails for a codec that is not for text, such as base64.
        name = codecs.lookup(typed).name
    except (LookupError, ValueError):
        name = None
    if name is None or name in _NOT_FOR_FILES:
        raise VellumError(
            f"“{typed}” is not an encoding that vellum knows.",
            "Name one such as UTF-8, Windows-1250, Windows-1251, Windows-1252, GBK or MacRoman.",
        )
    return name
