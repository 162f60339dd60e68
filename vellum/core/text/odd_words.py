"""Words that no Western European language would spell so, which betray a wrong encoding."""

import re

from vellum.core.patterns import regex

_UPPER_HALF = bytes(range(0x80, 0x100)).decode("cp1252", "ignore")
_LOWER_HALF = bytes(range(0x80))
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
_CAPITAL_IN_WORD = regex(f"[{_CAPITALS}](?<=[a-z.,!?].)")
_NOT_PUNCTUATION = "".join(char for char in _UPPER_HALF if char not in _PUNCTUATION)
_ACCENTED_WORD = regex(rf"[{_NOT_PUNCTUATION}]\S*")
"""A word, from its first accent or symbol on."""
_MISSPELLING = regex(
    r"""
    [a-z] [À-ÖØ-ÞŠŽŸŒ] (?![a-z]{4})          # cafŽ for café, but not a name such as deÁvila
  | [a-z] [ˆ˜ƒ‰¤¦¨¬¯¸]                       # voilˆ for voilà
  | [a-z] [•™†‡‹›¿¡¢£¥§©®ªº°±¹²³¼½¾¶] [a-z]  # na•ve for naïve, but not Acme™
    """,
    re.VERBOSE,
)


def misspelt_words(text: str) -> list[str]:
    """The words in which a capital or a symbol stands where only a small letter can."""
    return [word for word in text.split() if not word.isascii() and _MISSPELLING.search(word)]


def has_only_typography(text: str) -> bool:
    """Whether it is ASCII but for English quotes and dashes, which chardet may take for letters."""
    return all(char.isascii() or char in "‘’“”—…" for char in set(text))


def odd_lines(content: str) -> dict[int, str]:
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
    words = set(_ACCENTED_WORD.findall(text))
    return not all(_fits_an_alphabet(set(word).intersection(_UPPER_HALF)) for word in words)


def _is_western(line: str) -> bool:
    """Whether it can have come through Windows-1252, as real Greek or Vietnamese cannot."""
    return len(line.encode("cp1252", "ignore")) == len(line)


def _fits_an_alphabet(characters: set[str]) -> bool:
    return any(characters <= alphabet for alphabet in _ALPHABETS)


def _is_miscased(text: str) -> bool:
    """Whether a capital stands inside a word, as when MacRoman's quotes turn into `donÕt`."""
    return _CAPITAL_IN_WORD.search(text) is not None
