"""Makes what names an entry by its id follow it: fields, links, notes and dismissals."""

import json
import re
from collections.abc import Iterator

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.formats.document import load_document
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files, is_under
from vellum.core.text.decoding import Text, decode, line_at, with_lf
from vellum.desks.book.gates.status import Status
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.dismissals import facts_hash
from vellum.desks.book.model.entries import KINDS
from vellum.desks.book.revising.entries.acting import Mention
from vellum.desks.book.revising.snapshots import book_files

_AROUND = 36
_CHECKED = ("manuscript", layout.OUTLINES, *(model.folder for model in KINDS.values()))
# Other people's words, and records of how things stood.
_LEFT_ALONE = ("kb/samples", layout.STYLES)


def living_texts(files: Files) -> tuple[dict[str, Text], list[str]]:
    """The manuscript, the outlines and kb/, by path, and the notes that cannot be read.

    Raises for a chapter, outline or entry that cannot be read: a reference there would be missed.
    """
    texts, unread = {}, []
    for path in sorted(book_files(files), key=lambda path: not path.startswith("manuscript/")):
        is_living = path.startswith(("manuscript/", "kb/")) or is_under(path, layout.OUTLINES)
        is_page = path.lower().endswith(".md") and not path.endswith(f"/{layout.INDEX}")
        if not is_living or not is_page or any(is_under(path, each) for each in _LEFT_ALONE):
            continue
        is_checked = any(is_under(path, folder) for folder in _CHECKED)
        if is_checked and (problem := files.load(path, load_document).problem):
            raise problem
        try:
            texts[path] = decode(files.data(path) or b"", path)
        except UnreadableError:
            unread.append(path)
    return texts, unread


def mention_at(path: str, typed: str, span: tuple[int, int], new: str | None) -> Mention:
    """A stretch of a file, with its line and the words around it."""
    start, end = span
    lead = with_lf(typed[:start])
    before = re.split(r"\n\s*\n|\n---\s*\n", lead[-_AROUND:])[-1]
    after = re.split(r"\n\s*\n|\n---", with_lf(typed[end : end + _AROUND]))[0]
    if len(before) == _AROUND:
        before = "…" + re.sub(r"^\S*\s", "", before)
    if len(after) == _AROUND:
        after = re.sub(r"\s\S*$", "", after) + "…"
    before, old, after = (re.sub(r"\s+", " ", each) for each in (before, typed[start:end], after))
    location = Location(path, line_at(lead, len(lead)), old)
    return Mention(location, before.lstrip(), old, after.rstrip(), new and " ".join(new.split()))


def id_mentions(texts: dict[str, Text], old: str, new: str | None) -> Iterator[Mention]:
    """Yields each place that has this id, with the line that it is on and no more."""
    for path, text in texts.items():
        for number, line in enumerate(text.lines if _pattern(old).search(text.typed) else (), 1):
            for match in _pattern(old).finditer(line):
                mention = mention_at(path, line, match.span(), new)
                yield mention._replace(location=Location(path, number, old))


def _pattern(entry_id: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?<!-){re.escape(entry_id)}(?![^\W_]|-\w)", re.IGNORECASE)


def stage_new_id(change: Change, old: str, new: str) -> None:
    """Writes the new id wherever the book, as it is staged, has the old one."""
    for path, text in living_texts(change.view())[0].items():
        typed = _pattern(old).sub(lambda _: new, text.typed)
        if typed != text.typed:
            change.edit(path, encoded(text, typed))


def encoded(text: Text, typed: str) -> bytes:
    """A file's new text in its own encoding, or in UTF-8 if that cannot hold the new name."""
    try:
        return text.encode(typed)
    except UnicodeEncodeError:
        return typed.encode()


def stage_dismissals(change: Change, before: Book, old: str, new: str) -> None:
    """Rewrites the dismissals about an entry, so that they cover the same findings as before."""
    text = change.files.text(layout.EXEMPTIONS)
    dismissals = before.dismissals
    if text is None or not dismissals.all:
        return
    keys = {d.key: _key_now(d.key, before, old, new) for d in dismissals.all}
    after = Book(change.view())
    later = Status(after).findings_for(keys.values())
    paths = before.bible.by_id[old].document.file, after.bible.by_id[new].document.file
    swaps = {**keys, paths[0]: paths[1]}
    for finding in Status(before).findings_for(keys):
        if dismissals.covering(finding) and old in finding.facts:
            facts = _pattern(old).sub(lambda _: new, finding.facts)
            for twin in (f for f in later if (f.key, f.facts) == (keys[finding.key], facts)):
                swaps[facts_hash(finding)] = facts_hash(twin)

    def swapped(string: re.Match[str]) -> str:
        value = json.loads(string[0])
        return string[0] if swaps.get(value, value) == value else json.dumps(swaps[value])

    change.edit(layout.EXEMPTIONS, text.encode(re.sub(r'"(?:[^"\\]|\\.)*"', swapped, text.typed)))


def _key_now(key: str, book: Book, old: str, new: str) -> str:
    """A finding's key, if it is about this entry and not one whose id only begins alike."""
    audit, colon, name = key.partition(":")
    owners = [each for each in book.bible.by_id if f"{name}-".startswith(f"{each}-")]
    if max(owners, key=len, default="") == old:
        return f"{audit}{colon}{new}{name.removeprefix(old)}"
    return key.removesuffix(old) + new if key.endswith(f"-{old}") else key
