"""The ledger, logs.md: one line for each change, and no line ever changed."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from unicodedata import normalize

from vellum.core.patterns import regex
from vellum.core.text.decoding import digest
from vellum.core.wording import printable
from vellum.desks.board import layout

NOTHING = "∅"
RELINK = "relink"
HAND_EDIT = "hand edit"
CREATE = "create"
MERGE = "merge"
RECHECK = "sources rechecked"
SCAFFOLD = "form added"
FIELDS = 5
_SEPARATOR = regex(r"(?<!\S)·(?!\S)")  # A dot with no word touching it.
_SYNC = regex("sync|assembl|re-deriv", re.IGNORECASE)
_OUTPUT = regex(
    r"""
    \W* output   # `output`, or output/system.md
    (?![\w-])    # but not outputs, or output-notes
    """,
    re.IGNORECASE | re.VERBOSE,
)


class LedgerEntry(NamedTuple):
    """One line of the ledger: `- date · subject · action · old → new · reason`."""

    line: int
    text: str
    fields: tuple[str, ...]

    @property
    def subject(self) -> str:
        return self.fields[1] if len(self.fields) > 1 else ""

    @property
    def action(self) -> str:
        return self.fields[2] if len(self.fields) > 2 else ""

    @property
    def hash(self) -> str:
        return digest(self.text)[:16]

    @property
    def has_date(self) -> bool:
        try:
            return date.fromisoformat(self.fields[0]).isoformat() == self.fields[0]
        except ValueError:
            return False

    @property
    def is_sync(self) -> bool:
        """Whether it records that the output was brought up to date."""
        # An edit to output/sync-rules.md is no sync, whatever its name holds.
        if self.action in (RELINK, HAND_EDIT, SCAFFOLD) or not _OUTPUT.match(self.subject):
            return False
        return bool(_SYNC.search(f"{self.subject} {self.action}"))

    @property
    def names(self) -> set[str]:
        """What its subject names, in lower case. Ledgers kept by hand name things loosely."""
        if self.action in (RELINK, RECHECK):  # Neither changes what a page says.
            return set()
        subject = self.subject.lower()
        parts = subject.split(" + ")
        words = re.findall(r"[^\s,;()[\]`*]+", subject)
        # `output — modules/agent.md` names one document, not all output.
        loose = (word for word in words if word != layout.OUTPUT or self.is_sync)
        return {name.strip(" ./:").removesuffix(".md") for name in (*parts, *loose)}


def entries_in(content: str) -> list[LedgerEntry]:
    """Parses each line of a ledger that starts with `- `."""
    entries = []
    for number, line in enumerate(normalize("NFC", content).split("\n"), 1):
        if line.startswith("- "):
            fields = tuple(field.strip() for field in _SEPARATOR.split(line[2:]))
            entries.append(LedgerEntry(number, line.rstrip(), fields))
    return entries


class Deed(NamedTuple):
    """What a verb did to one layer."""

    subjects: tuple[str, ...]
    action: str
    delta: str


def lines_for(deeds: Iterable[Deed], reason: str, day: date) -> list[str]:
    """Words a line of the ledger for each deed."""
    rows = ((" + ".join(deed.subjects), deed.action, deed.delta, reason) for deed in deeds)
    return [" · ".join((f"- {day.isoformat()}", *map(_value, row))) for row in rows]


def _value(text: str) -> str:
    """Makes text fit one field: one line, with no separator in it, and never empty."""
    return printable(" ".join(text.split())).replace("·", "-") or NOTHING
