"""`kb/exemptions.json`: findings that the author has judged to be no fault."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import of_type
from vellum.core.formats.jsonfile import as_data_file, load_object
from vellum.core.storage.files import Files, inside
from vellum.core.text.decoding import digest
from vellum.desks.book.model import layout

SIZE_DRIFT = 0.05
"""How far a measure, such as a chapter's length, may move before its dismissal lapses."""


class Dismissal(NamedTuple):
    """One entry in the file: a finding's key, and the author's reason for dismissing it."""

    key: str
    reason: str
    chapter: int | None
    stored: dict[str, Any]
    """The whole entry, so that fields which vellum does not know are kept."""

    @property
    def only_chapter(self) -> int | None:
        """The chapter that it is confined to. To the writing plugin, `chapter` is just a note."""
        is_from_plugin = bool(self.stored) and "facts" not in self.stored
        return None if is_from_plugin else self.chapter

    def concerns(self, finding: Finding) -> bool:
        """Whether it is about this finding. It may still have lapsed: see `Dismissals.covering`."""
        if self.key != finding.key:
            return False
        if self.only_chapter is None or finding.scope is None:
            return True
        return self.only_chapter == finding.scope


def facts_hash(finding: Finding) -> str:
    """A hash of what the rule read. A dismissal stores it, and lapses when it changes."""
    return digest(f"{finding.technique}\n{finding.facts}")[:16]


class Dismissals:
    """The book's dismissals.

    Raises if the file is damaged, so that it is never ignored or overwritten.
    """

    def __init__(self, files: Files) -> None:
        self._files = files
        stored = load_object(files, layout.EXEMPTIONS)
        self.stored = {"schema_version": 1, "exemptions": []} if stored is None else stored
        read = FieldReader(as_data_file(files, layout.EXEMPTIONS, self.stored))
        listing = read["exemptions"]
        is_blank = "exemptions" not in read and len(self.stored) < 2
        is_list = is_blank or listing.read(of_type(list, "a list"), None)
        self.all = tuple(map(_dismissal, listing.items() if is_list else ()))
        read.refuse_bad("Mend it in your editor; vellum leaves the file as it is.")
        self._by_key: dict[str, list[Dismissal]] = {}
        for dismissal in self.all:
            self._by_key.setdefault(dismissal.key, []).append(dismissal)

    def covering(self, finding: Finding) -> Dismissal | None:
        """The dismissal that is about this finding and has not lapsed, if there is one."""
        if not finding.dismissible:
            return None
        for dismissal in self._by_key.get(finding.key, ()):
            if dismissal.concerns(finding) and self._holds(dismissal, finding):
                return dismissal
        return None

    def with_findings(self, findings: Iterable[Finding]) -> list[tuple[Dismissal, list[Finding]]]:
        """Each dismissal, and those of these findings that it is about, covered or not."""
        by_key: dict[str, list[Finding]] = {}
        for finding in findings:
            by_key.setdefault(finding.key, []).append(finding)
        return [(d, list(filter(d.concerns, by_key.get(d.key, ())))) for d in self.all]

    def open_among(self, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        """Those of these findings that no dismissal covers."""
        return tuple(finding for finding in findings if not self.covering(finding))

    def _holds(self, dismissal: Dismissal, finding: Finding) -> bool:
        stored = dismissal.stored
        if stored.get("status", "active") != "active":
            return False
        if "facts" not in stored:
            return not stored.get("entity_hash") or self._entity_is_unchanged(stored)
        size = stored.get("size")
        if size and finding.size is not None and abs(finding.size - size) > size * SIZE_DRIFT:
            return False
        return facts_hash(finding) in stored["facts"]

    def _entity_is_unchanged(self, stored: dict[str, Any]) -> bool:
        """Whether the file that a dismissal by the writing plugin names is as it was then.

        The plugin stores the hash of the whole file, in either line ending.
        """
        path = inside(self._files.root, str(stored.get("entity") or ""))
        try:
            data = self._files.data(path) if path else None
        except UnreadableError:
            data = None
        if data is None:
            return False
        unix = data.replace(b"\r\n", b"\n")
        return stored["entity_hash"] in map(digest, (data, unix, unix.replace(b"\n", b"\r\n")))


def _dismissal(read: FieldReader) -> Dismissal:
    entry = read.read(of_type(dict, "a list of objects, each with a `key`"), None)
    if entry is None:
        return Dismissal("", "", None, {})
    key = read["key"].read(of_type(str, "the key of a finding"), "")
    if "size" in read:
        read["size"].read(of_type(int, "a whole number"), None)
    chapter = None
    if "facts" in read:
        read["facts"].read(of_type(list, "a list"), None)
        chapter = read["chapter"].read(_as_chapter, None)
    else:
        with suppress(ValueError):  # The writing plugin's note may say anything.
            chapter = _as_chapter(entry.get("chapter"))
    return Dismissal(key, str(entry.get("reason") or ""), chapter, entry)


def _as_chapter(value: object) -> int | None:
    return layout.as_chapter(str(value))
