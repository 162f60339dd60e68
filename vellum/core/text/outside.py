"""Bytes to text for what comes from outside the project, which may be in any encoding."""

import codecs

from vellum.core.checks.errors import UnreadableError
from vellum.core.text.decoding import Text, line_at, refuse_damage
from vellum.core.text.encodings import LATIN_CODE_PAGES, detect_encoding, encoding_name
from vellum.core.text.odd_words import misspelt_words
from vellum.core.text.undecodable import SAVE_AS_UTF8, bad_byte
from vellum.core.wording import listed, shortened


def decode_outside(data: bytes, file: str, named: str = "") -> Text:
    """Decodes a file in the encoding that the person `named`, or else in the one detected."""
    detected = detect_encoding(data)
    if not named and (damage := bad_byte(data)):
        raise UnreadableError(damage.cause, damage.fix, file=file, line=damage.line)
    encoding = named or detected
    try:
        text = Text(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except UnicodeDecodeError as error:
        cause = f"It holds bytes that are not text in {encoding_name(encoding)}."
        line = data.count(b"\n", 0, error.start) + 1
        fix = _use_instead(detected) if named else SAVE_AS_UTF8
        raise UnreadableError(cause, fix, file=file, line=line) from None
    if named and _is_unicode_misread(data, detected, text):
        cause = f"It is saved as {encoding_name(detected)}, not as {encoding_name(named)}."
        raise UnreadableError(cause, _use_instead(detected), file=file)
    refuse_damage(text.content, file)
    return text


def refuse_doubtful(text: Text, file: str) -> None:
    """Raises if the detected code page misspells a word, and shows the word in each reading."""
    words = misspelt_words(text.content) if text.encoding in LATIN_CODE_PAGES else []
    if not words:
        return
    data = shortened(words[0], 40).encode(text.encoding, "ignore")
    readings = (
        f"“{data.decode(encoding, 'replace')}” in {encoding_name(encoding)}"
        for encoding in LATIN_CODE_PAGES
    )
    raise UnreadableError(
        f"It is not UTF-8, and its encoding is in doubt. One word reads {listed(readings)}.",
        "Import it again with `--encoding NAME`, naming the one that reads rightly.",
        file=file,
        line=line_at(text.content, text.content.index(words[0])),
    )


def _is_unicode_misread(data: bytes, detected: str, text: Text) -> bool:
    """Whether a code page was named for a Unicode file, which is no matter of opinion."""
    if not detected.startswith("utf") or text.encoding.startswith("utf"):
        return False
    return codecs.decode(data, detected, "replace") != text.typed


def _use_instead(detected: str) -> str:
    return f"Leave the encoding out, and vellum will try {encoding_name(detected)}."
