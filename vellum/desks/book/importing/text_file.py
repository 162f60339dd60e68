"""Decodes a text file for the sources that are one, and notes how it was decoded."""

from collections.abc import Callable
from pathlib import Path

from vellum.core.storage.files import read_given
from vellum.core.text.decoding import Text
from vellum.core.text.encodings import encoding_name, likelier_encoding
from vellum.core.text.garbling import find_garbled
from vellum.core.text.outside import refuse_doubtful
from vellum.desks.book.importing.passages import SourceText


def read_text_file(path: Path, encoding: str, parse: Callable[[Text], SourceText]) -> SourceText:
    """Decodes a file and hands it to `parse`.

    With no `encoding` it is detected, and a file that leaves it in doubt is refused.
    """
    text = read_given(path, encoding)
    if not encoding:
        refuse_doubtful(text, str(path))
    source = parse(text)
    source.encoding = encoding_name(text.encoding)
    if text.encoding.startswith("utf"):
        source.garbled = find_garbled(text.content, text.encoding)
    elif encoding and (likelier := likelier_encoding(text.encode(text.typed), text.encoding)):
        source.likelier_encoding = encoding_name(likelier)
    return source
