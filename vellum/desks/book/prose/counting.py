"""Counts words in plain text."""

import re

HAN_AND_KANA = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
THAI_AND_KIN = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
"""The letters of Thai, Lao, Tibetan, Burmese and Khmer, which put spaces only between phrases."""
UNSPACED = HAN_AND_KANA + THAI_AND_KIN
_ASCII = bytes(range(128))
_ASCII_PUNCTUATION = bytes(b for b in _ASCII if not (chr(b).isalnum() or chr(b).isspace()))
_SPACE_OR_LETTER = bytes(ord(" " if b < 128 and chr(b).isspace() else "x") for b in range(256))
_WESTERN = frozenset([*"“”‘’…—–", *map(chr, range(0xC0, 0x250))]) - {"×", "÷"}
# Without these bytes, those marks are gone, and each of those letters keeps its first byte.
_NOT_OF_A_WORD = _ASCII_PUNCTUATION + bytes(range(0x80, 0xC0)) + b"\xe2"
_FEW_SYMBOLS = 32
_LETTERS_A_WORD = 4
# The letters of an average word, by the last character of each script. These are the figures for
# the Universal Declaration of Human Rights, as ICU's dictionaries divide it.
_WORD_LENGTHS = {"\u0e7f": 3.9, "\u0eff": 4.2, "\u0fff": 2.9, "\u109f": 4.8, "\u17ff": 5.1}


def has_han(text: str) -> bool:
    """Whether the text may hold Chinese or Japanese: it has a character from U+3005 on."""
    return not text.isascii() and max(_beyond_ascii(text.encode())) >= "\u3005"


def count_words(text: str) -> int:
    """Counts the pieces between whitespace and dashes that hold a letter or a digit.

    Each Han or kana character is a word, and a phrase of Thai or its kin counts by its length.
    Punctuation is deleted and the rest is counted as bytes, which is several times faster than
    splitting and gives the same number.
    """
    # One character is found many times faster than several bytes.
    for dash in ("--", "—", "–"):
        if dash[0] in text:
            text = text.replace(dash, " ")
    data = text.encode()
    characters = _beyond_ascii(data)
    unspaced = 0
    if characters <= _WESTERN:
        return (b" " + data.translate(_SPACE_OR_LETTER, _NOT_OF_A_WORD)).count(b" x")
    if characters and max(characters) >= "\u3005":
        spaced, unspaced = re.subn(f"[{HAN_AND_KANA}]", " ", data.decode())
        data = spaced.encode()
    if any("\u0e01" <= character <= "\u17d3" for character in characters):
        unspaced += sum(map(_further_words, data.decode().split()))
    symbols = {c: " " if c.isspace() else "" for c in characters if not c.isalnum()}
    if len(symbols) > _FEW_SYMBOLS:
        data = data.decode().translate(str.maketrans(symbols)).encode()
    else:
        for symbol, replacement in symbols.items():
            data = data.replace(symbol.encode(), replacement.encode())
    # Only spaces and the letter x are left, so a word starts at each " x".
    shape = b" " + data.translate(_SPACE_OR_LETTER, _ASCII_PUNCTUATION)
    return unspaced + shape.count(b" x")


def _further_words(phrase: str) -> int:
    """How many words a phrase of Thai or its kin holds after its first, by its length."""
    letters = re.findall(f"[{THAI_AND_KIN}]", phrase)
    if not letters:
        return 0
    length = next(length for last, length in _WORD_LENGTHS.items() if letters[0] <= last)
    return max(round(len(letters) / length) - 1, 0)


def weigh_words(text: str) -> int:
    """Counts words for measuring a change. Where only phrases are spaced, four letters make one."""
    data = text.encode()
    if b"\xe0" not in data and b"\xe1" not in data:  # In UTF-8, each such letter opens with one.
        return count_words(text)
    spaced, letters = re.subn(f"[{THAI_AND_KIN}]", " ", text)
    return count_words(spaced) + -(-letters // _LETTERS_A_WORD)


def _beyond_ascii(data: bytes) -> set[str]:
    return set(data.translate(None, _ASCII).decode())
