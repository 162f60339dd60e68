"""Counts words in plain text."""

import re

HAN_AND_KANA = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
_ASCII = bytes(range(128))
_ASCII_MARKS = bytes(b for b in _ASCII if not (chr(b).isalnum() or chr(b).isspace()))
_SPACE_OR_LETTER = bytes(ord(" " if b < 128 and chr(b).isspace() else "x") for b in range(256))
_FEW_MARKS = 32


def has_han(text: str) -> bool:
    return not text.isascii() and max(_beyond_ascii(text.encode())) >= "\u3005"


def count_words(text: str) -> int:
    """Split at whitespace and dashes; a piece with a letter or digit in it is a word.

    Each Han or kana character is a word. Marks are deleted and the rest is counted as bytes,
    which is several times faster than splitting and gives the same number.
    """
    data = text.encode().replace(b"--", b" ")
    characters = _beyond_ascii(data)
    han = 0
    if characters and max(characters) >= "\u3005":
        spaced, han = re.subn(f"[{HAN_AND_KANA}]", " ", data.decode())
        data = spaced.encode()
    marks = {c: " " if c.isspace() or c in "—–" else "" for c in characters if not c.isalnum()}
    if len(marks) > _FEW_MARKS:
        data = data.decode().translate(str.maketrans(marks)).encode()
    else:
        for mark, replacement in marks.items():
            data = data.replace(mark.encode(), replacement.encode())
    return han + (b" " + data.translate(_SPACE_OR_LETTER, _ASCII_MARKS)).count(b" x")


def _beyond_ascii(data: bytes) -> set[str]:
    return set(data.translate(None, _ASCII).decode())
