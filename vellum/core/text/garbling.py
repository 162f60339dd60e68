"""Finds garbled text: bytes that were, or once were, read in the wrong encoding.

Libraries do the judging. They are slow to load, so they are asked only about lines that look odd.
"""

import re

from vellum.core.patterns import regex
from vellum.core.text.decoding import LEGACY_ENCODING, Text, line_at
from vellum.core.text.encodings import detect_encoding, encoding_name, likelier_encoding
from vellum.core.text.odd_words import has_only_typography, misspelt_words, odd_lines
from vellum.core.text.undecodable import Garbled, around, bad_byte, saved_as
from vellum.core.wording import shortened

_TRAILING = bytes(range(0x80, 0xC0)).decode(LEGACY_ENCODING, "ignore") + "\x80-\x9f"
_MISREAD_UTF8 = regex(
    rf"""
    [Â-ðвР‚√]  # One set comes first, so that the search can skip ahead.
    (?:
        (?<=[Â-ß]) [{_TRAILING}]       # Ã© for é, as Windows-1252 reads it
      | (?<=[à-ð]) [{_TRAILING}]{{2}}  # â€™ for ’
      | (?<=â) €                       # the same with its last byte lost
      | (?<=в) Ђ                       # вЂ™ for ’, as Windows-1251 reads it
      | (?<=Р) [°µ»ѕ] [РС]             # Р° for Russian a, before another letter
      | (?<=‚) Ä [ìîòôúù¶]             # ‚Äô for ’, as MacRoman reads it
      | (?<=√) [©®†§∂º]                # √© for é
    )
    """,
    re.VERBOSE,
)
_ACCENT_THEN_PUNCTUATION = regex("[ÄÅÇ-ÏÒ-ÖÚ-áä-ï][\xa0«»‹›‘’“”…–—]+")
"""Looks the same, but is only the end of a word, as in « café » and „groß“."""
_CODE = regex(r"```.*?```|`[^`\n]*`", re.DOTALL)
_SAMPLE_BYTES = 4000
_MARGIN_WITHOUT_ODD_WORDS = 2
"""How many times likelier another reading must be, if no word gives the file away."""
_CENTRAL_EUROPEAN = ("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sr")
"""The languages that Windows saves in Windows-1250."""


def garbled_outside_code(text: Text) -> Garbled | None:
    """Finds garbling, but in a Unicode file passes over what stands in backticks.

    The design desks have no dismissals, so backticks are how to say that it is meant.
    """
    if text.encoding == LEGACY_ENCODING:
        return find_garbled(text.content, text.encoding)
    if text.typed.isascii():
        return None
    prose = _CODE.sub(lambda code: "\n" * code[0].count("\n"), text.content)
    garbled = find_garbled(prose, text.encoding)
    if garbled is None:
        return None
    return garbled._replace(fix=f"{garbled.fix} If it is meant, put it between backticks.")


def find_garbled(content: str, encoding: str, language: str = "") -> Garbled | None:
    """The first sign of garbling in a text that was read in this encoding.

    `language` is the code of the one that it is said to be in, if any.
    """
    if content.isascii():
        return None
    if encoding == LEGACY_ENCODING and (damage := bad_byte(content.encode(encoding))):
        return damage
    garbled = _code_page(content, encoding) or _misread_utf8(content) or _lost_letter(content)
    if garbled is None and encoding == LEGACY_ENCODING:
        return _wrong_for_language(content, language) or _lightly_garbled(content)
    return garbled


def _wrong_for_language(content: str, language: str) -> Garbled | None:
    """A letter that the language's own code page reads otherwise: Croatian `noæ` for `noć`."""
    if language.partition("-")[0].lower() not in _CENTRAL_EUROPEAN:
        return None
    meant = content.encode(LEGACY_ENCODING).decode("cp1250", "replace")
    for place, (read, letter) in enumerate(zip(content, meant, strict=True)):
        if read != letter and letter.isalpha():
            return saved_as("cp1250", line_at(content, place), around(content, place))
    return None


def _lightly_garbled(content: str) -> Garbled | None:
    """Finds the wrong code page from only a few accents.

    A file that is not UTF-8 is in doubt already, so an accent or two is evidence enough.
    """
    if words := misspelt_words(content):
        place = content.index(words[0])
        line, quote = line_at(content, place), around(content, place)
        detected = detect_encoding(content.encode(LEGACY_ENCODING))
        if detected != LEGACY_ENCODING:
            return saved_as(detected, line, quote)
        cause = f"It is not UTF-8, and as Windows-1252 it holds the word “{words[0]}”."
        return Garbled(line, quote, cause, "Check its accents in your editor; save it as UTF-8.")
    if has_only_typography(content):
        return None
    accented = [line for line in content.split("\n") if not line.isascii()]
    sample = "\n".join(accented).encode(LEGACY_ENCODING)[:_SAMPLE_BYTES]
    likely = likelier_encoding(sample, LEGACY_ENCODING, _MARGIN_WITHOUT_ODD_WORDS)
    if likely not in ("mac-roman", "cp1250", "iso8859-2"):
        return None
    if misspelt_words(sample.decode(likely, "replace")):
        return None
    return saved_as(
        likely, line_at(content, content.index(accented[0])), shortened(accented[0], 60)
    )


def _misread_utf8(content: str) -> Garbled | None:
    """UTF-8 that some program took for a code page, and then saved."""
    for found in _MISREAD_UTF8.finditer(content):
        if _ACCENT_THEN_PUNCTUATION.fullmatch(found[0]):
            continue
        from ftfy.badness import is_bad

        quote = around(content, found.start())
        if is_bad(quote):
            return Garbled(
                line_at(content, found.start()),
                quote,
                "It looks like UTF-8 that was once read in another encoding, and saved that way.",
                "Retype the garbled characters, or bring the original in again.",
            )
    return None


def _lost_letter(content: str) -> Garbled | None:
    place = content.find("\ufffd")
    if place < 0:
        return None
    return Garbled(
        line_at(content, place),
        around(content, place),
        "It holds \ufffd, which a program leaves in place of a character that it could not read.",
        "Retype the character, or bring the original in again.",
    )


def _code_page(content: str, encoding: str) -> Garbled | None:
    """Text in another code page that was taken for Windows-1252, just now or by an import."""
    odd = odd_lines(content)
    if not odd:
        return None
    sample = "\n".join(odd.values()).encode(LEGACY_ENCODING, "ignore")[:_SAMPLE_BYTES]
    likely = likelier_encoding(sample, LEGACY_ENCODING)
    if likely is None or likely.startswith("utf") or bad_byte(sample):  # Not a code page.
        return None
    line = next(iter(odd))
    quote = shortened(odd[line], 60)
    if encoding == LEGACY_ENCODING:
        return saved_as(likely, line, quote)
    return Garbled(
        line,
        quote,
        f"It looks like {encoding_name(likely)} that was once read as Windows-1252, and saved so.",
        "Bring the original in again, or retype the garbled words.",
    )
