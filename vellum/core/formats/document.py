"""A Markdown file with frontmatter, read with true line numbers."""

import re
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.formats import frontmatter
from vellum.core.formats.datafile import Trail
from vellum.core.formats.frontmatter import Span
from vellum.core.formats.values import Value
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.core.text.decoding import Text, line_at

# Joining files, or copying from a web page, leaves invisible characters at the top.
_TOP = r"[\s\ufeff\u200b]*+"
_OPENING_FENCE = regex(rf"{_TOP}---[^\S\n]*(?:\n|\Z)")
_MISTYPED_FENCES = regex(
    rf"""
    {_TOP}
    ( [-—–]++ ) \ * \n+          # —             an editor's smart dash, in place of ---
    [a-z_-]+ : \ .* \n           # title: Ash
    (?: .* \n ){{0,99}}?         # any further fields
    [-—–]++ \ * (?: \n | \Z )    # —
    """,
    re.VERBOSE,
)
_CLOSING_FENCE = regex(r"^---[^\S\n]*(?:\n|\Z)", re.MULTILINE)


class Document(NamedTuple):
    """A file's frontmatter fields, the place of each, and the body that follows them."""

    file: str
    fields: dict[str, Value] = {}  # noqa: RUF012 - never written to
    spans: dict[Trail, Span] = {}  # noqa: RUF012 - never written to
    body: str = ""
    body_line: int = 1
    has_frontmatter: bool = False
    encoding: str = "utf-8"
    problem: UnreadableError | None = None
    """Set when the file could not be read. Its fields are then unknown, not absent."""

    @property
    def stem(self) -> str:
        """The file's name without its folder or its ending."""
        # A name unpacked from an old archive may hold bytes that no text file can.
        return self.file.rpartition("/")[2].rpartition(".")[0].encode(errors="replace").decode()

    def at(self, *trail: str | int, quote: object = "") -> Location:
        """The place of a field, or of the nearest field that holds it."""
        while trail and trail not in self.spans:
            trail = trail[:-1]
        return Location(self.file, self.spans[trail].key_line if trail else 1, str(quote))

    def at_item(self, name: str, item: str, first: int = 0) -> Location:
        """The place of one item in a list field, which is known not to come before `first`."""
        value = self.fields.get(name)
        items = value if isinstance(value, list) else []
        holding = (i for i in range(first, len(items)) if item in str(items[i]).lower())
        index = next(holding, -1)  # No item has this index, so `at` falls back on the field.
        return self.at(name, index, quote=item)


def parse_document(text: Text, file: str, *, strict: bool = False) -> Document:
    """Splits a text into its frontmatter and its body.

    Raises `UnreadableError` for frontmatter that does not parse or close.
    """
    content = text.content
    opening = _OPENING_FENCE.match(content)
    if not opening:
        if mistyped := _MISTYPED_FENCES.match(content):
            raise UnreadableError(
                f"Its frontmatter opens with “{mistyped[1][:9]}”, not with three hyphens.",
                "Type --- above and below the fields, and turn off your editor's smart dashes.",
                file=file,
                line=line_at(content, mistyped.start(1)),
            )
        return Document(file, body=content, encoding=text.encoding)
    closing = _CLOSING_FENCE.search(content, opening.end())
    first_line = line_at(content, opening.end() - 1) + 1
    if not closing:
        raise UnreadableError(
            "Its frontmatter is never closed.",
            "Add a line of --- after the last field.",
            file=file,
            line=first_line - 1,
        )
    parse = frontmatter.parse_strictly if strict else frontmatter.parse
    fields, spans = parse(content[opening.end() : closing.start()], file, first_line)
    body_line = line_at(content, closing.start()) + 1
    return Document(file, fields, spans, content[closing.end() :], body_line, True, text.encoding)


def load_document(files: Files, path: str) -> Document:
    """Reads a Markdown file and its frontmatter.

    Never raises for a damaged or vanished file: the document carries the problem.
    """
    return _load(files, path, with_frontmatter=True)


def load_strict_document(files: Files, path: str) -> Document:
    """Like `load_document`, but demands valid YAML, since other programs read it too."""
    return _load(files, path, with_frontmatter=True, strict=True)


def load_plain(files: Files, path: str) -> Document:
    """Like `load_document`, for a kind of file that has no frontmatter."""
    return _load(files, path, with_frontmatter=False)


def _load(files: Files, path: str, *, with_frontmatter: bool, strict: bool = False) -> Document:
    try:
        text = files.text(path)
        if text is None:
            raise UnreadableError("It vanished while it was read.", "Try again.", file=path)
        if with_frontmatter:
            return parse_document(text, path, strict=strict)
        return Document(path, body=text.content, encoding=text.encoding)
    except UnreadableError as problem:
        return Document(path, problem=problem)
