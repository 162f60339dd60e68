"""Finds the texts that lie among numbered chapters or scenes, and are not of their row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from vellum.core.patterns import regex
from vellum.core.wording import counted, slug
from vellum.desks.book.importing.folders.chapter_files import is_numbered
from vellum.desks.book.importing.folders.names import OPEN_THE_BOOK, names_a_division
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.source import Skipped
from vellum.desks.book.importing.store import Store, folder_of
from vellum.desks.book.prose.headings import read_heading

_DATE = regex(r"(?:19|20)\d\d[-_. ]?[01]\d[-_. ]?[0-3]\d|\d\d?[-_.]\d\d?[-_.](?:19|20)\d\d")
_BRING_IN = "If it is part of the book, number it as they are, or list all in a `Contents.txt`."


def without_strays(
    store: Store, texts: dict[str, SourceText], skipped: list[Skipped]
) -> dict[str, SourceText]:
    """The texts less the strays, each of which is named in `skipped`."""
    kept = dict(texts)
    for entries in _entries(texts).values():
        for stray, example in _strays(entries, texts):
            names = [name for name in entries[stray] if name in kept]
            if not names:
                continue
            words = sum(kept.pop(name).words for name in names)
            shown = PurePosixPath(stray).name + ("" if stray in texts else "/")
            what = f"“{shown}” ({counted(words, 'word')})"
            reason = f"it is not numbered like “{PurePosixPath(example).name}” beside it"
            skipped.append(Skipped(store.shown(stray), reason, _BRING_IN, what))
    return kept


def _entries(texts: dict[str, SourceText]) -> dict[str, dict[str, list[str]]]:
    """By folder, the outermost first: each file or folder in it, with the texts that it holds."""
    folders: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in texts:
        parts = name.split("/")
        for depth in range(len(parts)):
            folders["/".join(parts[:depth])]["/".join(parts[: depth + 1])].append(name)
    return folders


def _strays(
    entries: dict[str, list[str]], texts: dict[str, SourceText]
) -> Iterator[tuple[str, str]]:
    """Yields what lies outside one folder's row, with the first of the row."""
    stems = {e: PurePosixPath(e).stem if e in texts else PurePosixPath(e).name for e in entries}
    row = _row(stems)
    if len(row) < 2:
        return
    rest = [
        entry
        for entry, names in entries.items()
        if entry not in row and not _has_place(entry, stems[entry], names, texts)
    ]
    words = {entry: sum(texts[name].words for name in names) for entry, names in entries.items()}
    # However many daily notes there are, they do not outvote what is called a chapter.
    is_called = not stems[row[0]][:1].isdigit()
    rivals = [entry for entry in rest if not (is_called and _DATE.match(stems[entry]))]
    has_most_words = sum(words[each] for each in row) > 2 * sum(words[each] for each in rivals)
    if len(row) > len(rivals) or has_most_words:
        yield from ((entry, row[0]) for entry in rest)


def _row(stems: dict[str, str]) -> list[str]:
    """The entries that are numbered, as `03-ash`, `Chapter Three` and `day3` beside `day4` are."""
    undated = {entry: stem for entry, stem in stems.items() if not _DATE.match(stem)}
    leads = {e: re.split(r"\d", s.lower())[0] for e, s in undated.items() if re.search(r"\d", s)}
    counts = Counter(leads.values())
    shared = {entry for entry, lead in leads.items() if counts[lead] > 1}
    row = {entry for entry, stem in undated.items() if entry in shared or is_numbered(stem)}
    # `Chapter Six FINAL` reads as no heading, but it begins as `Chapter Five` does.
    first_words = {slug(stems[entry]).partition("-")[0] for entry in row}
    for entry, stem in undated.items():
        words = slug(stem).split("-")
        if words[0] in first_words and is_numbered(" ".join(words[:2])):
            row.add(entry)
    return [entry for entry in stems if entry in row]


def _has_place(entry: str, stem: str, names: list[str], texts: dict[str, SourceText]) -> bool:
    """Whether a name or a heading says that a file, or some of a folder, is of the book."""
    if entry not in texts:
        return _is_division(stem) or any(_is_division(PurePosixPath(n).stem) for n in names)
    opens_folder = slug(stem) in (*OPEN_THE_BOOK, slug(PurePosixPath(folder_of(entry)).name))
    heading = read_heading(next((p.text for p in texts[entry].passages if p.words), ""))
    return opens_folder or _is_division(stem) or bool(heading and heading.word)


def _is_division(stem: str) -> bool:
    return names_a_division(stem) and not _DATE.match(stem)
