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
_FEW_SYMBOLS = 32
_LETTERS_A_WORD = 4


def has_han(text: str) -> bool:
    """Whether the text may hold Chinese or Japanese: it has a character from U+3005 on."""
    return not text.isascii() and max(_beyond_ascii(text.encode())) >= "\u3005"


def count_words(text: str) -> int:
    """Counts the pieces between whitespace and dashes that hold a letter or a digit.

    Each Han or kana character is a word. Punctuation is deleted and the rest is counted as bytes,
    which is several times faster than splitting and gives the same number.
    """
    data = text.encode().replace(b"--", b" ")
    characters = _beyond_ascii(data)
    han = 0
    if characters and max(characters) >= "\u3005":
        spaced, han = re.subn(f"[{HAN_AND_KANA}]", " ", data.decode())
        data = spaced.encode()
    symbols = {c: " " if c.isspace() or c in "—–" else "" for c in characters if not c.isalnum()}
    if len(symbols) > _FEW_SYMBOLS:
        data = data.decode().translate(str.maketrans(symbols)).encode()
    else:
        for symbol, replacement in symbols.items():
            data = data.replace(symbol.encode(), replacement.encode())
    # Only spaces and the letter x are left, so a word starts at each " x".
    shape = b" " + data.translate(_SPACE_OR_LETTER, _ASCII_PUNCTUATION)
    return han + shape.count(b" x")


def weigh_words(text: str) -> int:
    """Counts words for measuring a change. Where only phrases are spaced, four letters make one."""
    data = text.encode()
    if b"\xe0" not in data and b"\xe1" not in data:  # In UTF-8, each such letter opens with one.
        return count_words(text)
    spaced, letters = re.subn(f"[{THAI_AND_KIN}]", " ", text)
    return count_words(spaced) + -(-letters // _LETTERS_A_WORD)


def _beyond_ascii(data: bytes) -> set[str]:
    return set(data.translate(None, _ASCII).decode())
