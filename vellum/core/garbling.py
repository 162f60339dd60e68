"""Finds garbled text: bytes that were, or once were, read in the wrong encoding.

Libraries do the judging. They are slow to load, so they are asked only about lines that look odd.
"""

import codecs
import re
from typing import NamedTuple

from vellum.core.decoding import LEGACY_ENCODING, SAVE_AS_UTF8, Text, line_at
from vellum.core.encodings import COMMON_ENCODINGS, detect_encoding, encoding_name
from vellum.core.errors import UnreadableError
from vellum.core.files import Files
from vellum.core.wording import shortened

_UPPER_HALF = bytes(range(0x80, 0x100)).decode(LEGACY_ENCODING, "ignore")
_LOWER_HALF = bytes(range(0x80))
_TRAILING = bytes(range(0x80, 0xC0)).decode(LEGACY_ENCODING, "ignore") + "\x80-\x9f"
_MISREAD_UTF8 = re.compile(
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
_ACCENT_THEN_PUNCTUATION = re.compile("[ÄÅÇ-ÏÒ-ÖÚ-áä-ï][\xa0«»‹›‘’“”…–—]+")
"""Looks the same, but is only the end of a word, as in « café » and „groß“."""
_PUNCTUATION = "‘’‚“”„«»‹›–—…•·\xa0\xad°×§©®™€£¥¢¡½¼¾ªº´†‡"
_ALPHABETS = tuple(
    frozenset(letters + letters.upper() + _PUNCTUATION)
    for letters in (
        "àâæçéèêëîïôœùûüÿ",  # French
        "äöüßé",  # German
        "áéíóúñü¿",  # Spanish
        "áàâãçéêíóôõúü",  # Portuguese
        "àèéìíîòóùúïüç",  # Italian and Catalan
        "áðéíóúýþæö",  # Icelandic
        "åäöæøé",  # Scandinavian
        "áäéëíóôöúüýšž",  # What Central European languages share with Windows-1252
    )
)
_CAPITALS = "ÐÑÒÓÔÕÉÈŠŽŸ"
_CAPITAL_IN_WORD = re.compile(f"[{_CAPITALS}](?<=[a-z.,!?].)")
_NOT_PUNCTUATION = "".join(char for char in _UPPER_HALF if char not in _PUNCTUATION)
_MARKED_WORD = re.compile(rf"[{_NOT_PUNCTUATION}]\S*")
"""A word, from its first accent or symbol on."""
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_SAMPLE_BYTES = 4000
_MARGIN = 1.5
"""How many times likelier another reading must be."""


class Garbled(NamedTuple):
    line: int
    quote: str
    cause: str
    fix: str


def load_garbled(files: Files, path: str) -> Garbled | None:
    """Garbling in a project's file. One that cannot be read at all is another rule's concern."""
    text = _readable_text(files, path)
    return find_garbled(text.content, text.encoding) if text else None


def load_garbled_outside_code(files: Files, path: str) -> Garbled | None:
    """`garbled_outside_code` for a project's file, if that can be read."""
    text = _readable_text(files, path)
    return garbled_outside_code(text) if text else None


def _readable_text(files: Files, path: str) -> Text | None:
    try:
        return files.text(path)
    except UnreadableError:
        return None


def garbled_outside_code(text: Text) -> Garbled | None:
    """For the design desks, which have no dismissals: what is meant can be put in backticks."""
    if text.encoding == LEGACY_ENCODING:
        return find_garbled(text.content, text.encoding)
    if text.typed.isascii():
        return None
    prose = _CODE.sub(lambda code: "\n" * code[0].count("\n"), text.content)
    garbled = find_garbled(prose, text.encoding)
    if garbled is None:
        return None
    return garbled._replace(fix=f"{garbled.fix} If it is meant, put it between backticks.")


def find_garbled(content: str, encoding: str) -> Garbled | None:
    """The first sign of garbling in a text that was read in this encoding."""
    if content.isascii():
        return None
    if encoding == LEGACY_ENCODING and (damage := bad_byte(content.encode(encoding))):
        return damage
    return _code_page(content, encoding) or _misread_utf8(content) or _lost_letter(content)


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
        line_at(text, place),
        _around(text, place),
        "It is UTF-8 with a byte that is not text, which garbles its accents and curly quotes.",
        "Open it as UTF-8 in your editor, retype the bad character on this line, and save it.",
    )


def why_unreadable(data: bytes) -> Garbled:
    """The likely cause, for a project's file that fits none of the encodings allowed there."""
    if damage := bad_byte(data):
        return damage
    text = data.decode(errors="replace")
    line = line_at(text, text.find("\ufffd"))
    likely = detect_encoding(data)
    if likely.startswith("utf"):
        cause = "It holds bytes that are not text in UTF-8, UTF-16 or Windows-1252."
        return Garbled(line, "", cause, SAVE_AS_UTF8)
    return _saved_as(likely, line, "")


def _saved_as(encoding: str, line: int, quote: str) -> Garbled:
    name = encoding_name(encoding)
    cause = f"It seems to be saved as {name}, which vellum reads only on import."
    return Garbled(line, quote, cause, f"Open it as {name} in your editor, and save it as UTF-8.")


def _around(text: str, place: int) -> str:
    """A few words from either side of a place, within its line."""
    before = text[max(0, place - 25) : place].rpartition("\n")[2]
    after = text[place : place + 35].partition("\n")[0]
    return (before + after).strip()


def _misread_utf8(content: str) -> Garbled | None:
    """UTF-8 that some program took for a code page, and then saved."""
    for found in _MISREAD_UTF8.finditer(content):
        if _ACCENT_THEN_PUNCTUATION.fullmatch(found[0]):
            continue
        from ftfy.badness import is_bad

        quote = _around(content, found.start())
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
        _around(content, place),
        "It holds \ufffd, which a program leaves in place of a character that it could not read.",
        "Retype the character, or bring the original in again.",
    )


def _code_page(content: str, encoding: str) -> Garbled | None:
    """Text in another code page that was taken for Windows-1252, just now or by an import."""
    odd = _odd_lines(content)
    if not odd:
        return None
    sample = "\n".join(odd.values()).encode(LEGACY_ENCODING, "ignore")[:_SAMPLE_BYTES]
    likely = likelier_encoding(sample, LEGACY_ENCODING)
    if likely is None or likely.startswith("utf") or bad_byte(sample):  # Not a code page.
        return None
    line = next(iter(odd))
    quote = shortened(odd[line], 60)
    if encoding == LEGACY_ENCODING:
        return _saved_as(likely, line, quote)
    return Garbled(
        line,
        quote,
        f"It looks like {encoding_name(likely)} that was once read as Windows-1252, and saved so.",
        "Bring the original in again, or retype the garbled words.",
    )


def _odd_lines(content: str) -> dict[int, str]:
    """By number, the lines that hold a word which no Western European language would spell."""
    beyond_ascii = content.encode(errors="ignore").translate(None, _LOWER_HALF).decode()
    western = {char for char in _UPPER_HALF if char in beyond_ascii}
    is_miscased = not western.isdisjoint(_CAPITALS) and _is_miscased(content)
    if not is_miscased and (_fits_an_alphabet(western) or not _has_odd_word(content)):
        return {}
    return {
        number: line
        for number, line in enumerate(content.split("\n"), 1)
        if (_is_miscased(line) or _has_odd_word(line)) and _is_western(line)
    }


def _has_odd_word(text: str) -> bool:
    words = set(_MARKED_WORD.findall(text))
    return not all(_fits_an_alphabet(set(word).intersection(_UPPER_HALF)) for word in words)


def _is_western(line: str) -> bool:
    """Whether it can have come through Windows-1252, as real Greek or Vietnamese cannot."""
    return len(line.encode(LEGACY_ENCODING, "ignore")) == len(line)


def _fits_an_alphabet(characters: set[str]) -> bool:
    return any(characters <= alphabet for alphabet in _ALPHABETS)


def _is_miscased(text: str) -> bool:
    """MacRoman's quotes and dashes turn into capitals: donÕt."""
    return _CAPITAL_IN_WORD.search(text) is not None


def likelier_encoding(sample: bytes, taken: str) -> str | None:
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
    return best["encoding"] if best["confidence"] > _MARGIN * max(alike, default=0) else None
