"""Readers for the fields that go out with the book, such as a title. They drop comments."""

import re

from vellum.core.formats.fields import as_text, as_texts
from vellum.core.formats.values import Value
from vellum.desks.book.prose.comments import field_comments, printed_part


def as_printed(value: Value) -> str:
    """Reads a text field without the comments in it."""
    typed = as_text(value)
    printed = printed_part(typed)
    # In `"The Ferry" <!-- note -->` the quotes are YAML's, though the comment stands outside them.
    quoted = re.fullmatch(r'"([^"]*)"', printed) if printed != typed else None
    return quoted[1] if quoted else printed


def comments_of(value: Value) -> str:
    """What `as_printed` drops, for an edit of the field to keep."""
    typed = as_text(value) if isinstance(value, str) else ""
    return " ".join(typed[comment.start : comment.end] for comment in field_comments(typed))


def as_printed_list(value: Value) -> tuple[str, ...]:
    """Reads a list field without the comments in it.

    The items are read together, since a comma in a comment parts it into two of them.
    """
    lines = as_printed("\n".join(as_texts(value))).split("\n")
    return tuple(line.strip() for line in lines if line.strip())
