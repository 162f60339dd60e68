"""Finds the chapters in what is typed for an entry's field, so that a face can spell them anew."""

import re
from collections.abc import Callable

from vellum.core.formats.fields import is_nothing
from vellum.core.formats.values import field_name

ROWS = {"holders": ("character", "learned-in", "certainty"), "history": ("chapter", "change")}
"""The columns of each field that holds rows."""


def names_a_chapter(name: str) -> bool:
    """Whether this field or column holds one chapter."""
    return name.endswith("-in") or name in ("target-by", "chapter")


def with_chapters(typed_name: str, typed: str, respell: Callable[[str], str]) -> str:
    """A field's value, with each chapter or list of chapters in it passed through `respell`.

    `0`, `null` and a value that is typed as YAML are left as they are.
    """
    name = field_name(typed_name.removesuffix("+"))
    if is_nothing(typed) or typed.strip() == "0" or typed.lstrip().startswith(("[", "{")):
        return typed
    if name in ROWS:
        return ";".join(_row(ROWS[name], row, respell) for row in typed.split(";"))
    return respell(typed.strip()) if names_a_chapter(name) or name == "reinforced" else typed


def _row(columns: tuple[str, ...], typed: str, respell: Callable[[str], str]) -> str:
    cells = re.split(r"(?i)(?<!\bprinted):", typed, maxsplit=len(columns) - 1)
    pairs = zip(columns, cells, strict=False)
    return ":".join(with_chapters(column, cell, respell) for column, cell in pairs)
