"""The ledger, logs.md: one line for each change, and no line ever changed."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from unicodedata import normalize

from vellum.core.text.decoding import digest
from vellum.core.wording import printable
from vellum.desks.board import layout

NOTHING = "∅"
RELINK, HAND_EDIT = "relink", "hand edit"
FIELDS = 5
_SEPARATOR = re.compile(r"(?<!\S)·(?!\S)")
_SYNC = re.compile("sync|assembl|re-deriv", re.IGNORECASE)
_OUTPUT = re.compile(r"\W*output(?![\w-])", re.IGNORECASE)


class LedgerEntry(NamedTuple):
    line: int
    text: str
    fields: tuple[str, ...]

    @property
    def subject(self) -> str:
        return "".join(self.fields[1:2])

    @property
    def action(self) -> str:
        return "".join(self.fields[2:3])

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
        # An edit to output/sync-rules.md is no sync, whatever its name holds.
        if self.action in (RELINK, HAND_EDIT) or not _OUTPUT.match(self.subject):
            return False
        return bool(_SYNC.search(f"{self.subject} {self.action}"))

    @property
    def names(self) -> set[str]:
        """What its subject names, in lower case. Ledgers kept by hand name things loosely."""
        if self.action == RELINK:
            return set()
        subject = self.subject.lower()
        parts = subject.split(" + ")
        words = re.findall(r"[^\s,;()[\]`*]+", subject)
        # `output — modules/agent.md` names one document, not all output.
        loose = (word for word in words if word != layout.OUTPUT or self.is_sync)
        return {name.strip(" ./:").removesuffix(".md") for name in (*parts, *loose)}


def entries_in(content: str) -> list[LedgerEntry]:
    lines = enumerate(normalize("NFC", content).split("\n"), 1)
    return [
        LedgerEntry(
            number, line.rstrip(), tuple(field.strip() for field in _SEPARATOR.split(line[2:]))
        )
        for number, line in lines
        if line.startswith("- ")
    ]


class Deed(NamedTuple):
    """What a verb did to one layer."""

    subjects: tuple[str, ...]
    action: str
    delta: str


def lines_for(deeds: Iterable[Deed], reason: str, day: date) -> list[str]:
    rows = ((" + ".join(deed.subjects), deed.action, deed.delta, reason) for deed in deeds)
    return [" · ".join((f"- {day.isoformat()}", *map(_value, row))) for row in rows]


def _value(text: str) -> str:
    return printable(" ".join(text.split())).replace("·", "-") or NOTHING
