"""Rewrites the references to chapters in one file's text, and no other character of it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from vellum.core.formats.datafile import Trail
from vellum.core.formats.document import Document
from vellum.core.patterns import regex
from vellum.core.text.decoding import Text
from vellum.desks.book.revising.renumbering.shift import Shift

BIBLE_FIELDS = frozenset(
    {
        *("died-in", "planted-in", "reinforced", "payoff-in", "target-by", "raised-in"),
        *("answered-in", "learned-in", "audience-learned-in", "introduced-in", "chapter"),
    }
)
# In each of these, the first group leads up to a chapter's number, which is the second.
# A field's value: `7`, `ch. 7`, `[[chapter-07.md|the storm]]`.
_REFERENCE = regex(
    r"""
      \| [^\]]*    # a wiki link's label, matched so that its numbers are passed over
    | ( ch (?:apter)? \.? [\s_-]* )? (?<!\d) (\d{1,9}) (?:\.md)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
# `ch 7` or `chapter-07`, but no bare number.
_NAMED = regex(r"\b(ch(?:apter)?\.?[\s_-]*)(\d{1,9})", re.IGNORECASE)
# `# Chapter 7` or `title: "Chapter 7: Ash"`.
_OWN_TITLE = regex(r"(?im)^((?:#+|title:)[ \t]*[\"']?chapter[ \t]+)(\d{1,9})\b")
# The start of an issue in a cold read: `| CR-12 | ch 7`.
_COLD_READ_LINE = regex(
    r"""
    ^ ( [^|\n]{0,12} \|?                  # a bullet, or the edge of a table
        [ *_`]*+ CR-?\d\w*+ [ *_`]*+ \|   # the issue's id
        [ *_`]*+ (?: ch\w* \W? )? )
    (\d{1,9})
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Rewriter:
    """Renumbers the chapters that one file names.

    `orphans` gathers the lines that named a chapter which is being removed.
    """

    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self.orphans: list[int] = []

    def fields(self, typed: str, document: Document, names: frozenset[str]) -> str:
        """Renumbers these frontmatter fields, at any depth, and any id such as `chapter-07`."""
        return self.replace_values(typed, document, names, self._reference, self._shift.in_ids)

    def renumbered(self, typed: str, document: Document, names: frozenset[str]) -> str:
        """Renumbers these frontmatter fields, and nothing else."""
        return self.replace_values(typed, document, names, self._reference, str)

    def replace_values(
        self,
        typed: str,
        document: Document,
        names: frozenset[str],
        within: Callable[[str, int], str],
        elsewhere: Callable[[str], str],
    ) -> str:
        """Passes each value of these fields through `within`, and the rest through `elsewhere`.

        `within` also gets the value's line.
        """
        pieces: list[str] = []
        copied = 0
        for start, end, line in sorted(set(_values(typed, document, names))):
            if start >= copied:
                pieces += elsewhere(typed[copied:start]), within(typed[start:end], line)
                copied = end
        return "".join(pieces) + elsewhere(typed[copied:])

    def _reference(self, value: str, line: int) -> str:
        """Renumbers one field's value, and drops from it a chapter that is being removed."""
        lost = False

        def followed(match: re.Match[str]) -> str:
            nonlocal lost
            if match[2] is None:  # The label of a wiki link.
                return match[0]
            renumbered = self._followed(match, "")
            lost |= not renumbered
            return renumbered

        rewritten = _REFERENCE.sub(followed, value)
        if not lost:
            return rewritten
        self.orphans.append(line)
        rest = [item.strip(" \"'") for item in rewritten.split(",") if re.search(r"\d", item)]
        return f'"{", ".join(rest)}"' if rest else "null"

    def _followed(self, match: re.Match[str], if_removed: str) -> str:
        """The match with its second group, a chapter's number, renumbered."""
        is_id = (match[1] or "").endswith("-") and len(match[2]) > 1
        digits = self._shift.digits(match[2], padded=is_id)
        tail = match.string[match.end(2) : match.end()]
        return f"{match[1] or ''}{digits}{tail}" if digits else if_removed

    def own_title(self, typed: str, number: int) -> str:
        """Renumbers a title or heading such as `Chapter 7: Ash`, in chapter 7's own file."""
        return _OWN_TITLE.sub(
            lambda m: self._followed(m, m[0]) if int(m[2]) == number else m[0], typed
        )

    def clock(self, typed: str) -> str:
        """Renumbers the clock's table.

        A bare number is a chapter only in the columns `started` and `last chapter`.
        """
        rows = []
        for line, row in enumerate(Text(typed).lines, 1):
            cells = re.split(r"(?<!\\)\|", row)
            first = 1 if row.lstrip().startswith("|") else 0
            for index in range(first + 1, len(cells)):
                is_bare = index - first in (1, 4) and cells[index].strip(" *_`\r\n").isdecimal()
                pattern = _REFERENCE if is_bare else _NAMED
                cells[index] = pattern.sub(lambda m: self._followed(m, "(removed)"), cells[index])
            rows.append("|".join(cells))
            if rows[-1].count("(removed)") > row.count("(removed)"):
                self.orphans.append(line)
        return "".join(rows)

    def cold_read(self, typed: str) -> str:
        """Renumbers the chapter of each issue in a cold read."""
        return _COLD_READ_LINE.sub(lambda m: self._followed(m, f"{m[1]}removed-{m[2]}"), typed)


def _values(
    typed: str, document: Document, names: frozenset[str]
) -> Iterator[tuple[int, int, int]]:
    """The start, end and line of each single value that stands under one of these names."""
    starts = [0]
    for line in Text(typed).lines[: document.body_line]:
        starts.append(starts[-1] + len(line))
    holders = {trail[:-1] for trail in document.spans}
    for trail, span in document.spans.items():
        name = next(step for step in reversed(trail) if isinstance(step, str))
        if name in names and trail not in holders:
            start = starts[span.line - 1] + span.column
            end = starts[span.end_line - 1] + span.end_column
            yield start, end, span.line


def chapters_named(document: Document) -> Iterator[tuple[Trail, int]]:
    """Each chapter in which a bible entry places something, with the way to its field."""
    for trail in document.spans:
        value: Any = document.fields
        with suppress(LookupError, TypeError):
            for step in trail:
                value = value[step]
        name = next(step for step in reversed(trail) if isinstance(step, str))
        if name in BIBLE_FIELDS and name != "target-by" and isinstance(value, str):
            yield from ((trail, int(match[2])) for match in _REFERENCE.finditer(value) if match[2])
