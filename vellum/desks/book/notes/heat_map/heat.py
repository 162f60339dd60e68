"""The map's charts: the heat along each chapter, each reader's share of it, and who stopped."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from vellum.core.wording import counted
from vellum.desks.book.notes.heat_map.atlas import Atlas, Leaf
from vellum.desks.book.notes.heat_map.progress import Progress
from vellum.desks.book.notes.kinds import Feeling, feeling_of, readers_who
from vellum.desks.book.notes.note import Note
from vellum.desks.book.prose.xhtml import text_of
from vellum.desks.book.reads.history import reader_key

_STRETCHES = 40
"""Into how many the longest chapter is cut. Every other is cut into stretches of that length."""
_READERS_THAT_FIT = 6
"""With more, the table scrolls sideways."""
_LEAST_PEAK = 3
"""So that a lone reader's mark does not look like a crowd's."""
_SIGNS: dict[Feeling, str] = {"stumble": "▲", "love": "♥"}
_ENDS = {"finished": "✓", "put-down": "✕", "out-of-time": "‖", "reading": "…", "waiting": "…"}


class Stretch(NamedTuple):
    """A few hundred words of a chapter, and the notes that start there."""

    notes: list[Note]

    def readers(self, feeling: Feeling) -> int:
        return len(readers_who(feeling, self.notes))


def stretches_of(atlas: Atlas, leaf: Leaf, size: int) -> list[Stretch]:
    """Cuts a page into stretches of `size` characters."""
    starts, length = {}, 0
    for passage in leaf.passages:
        starts[passage] = length
        length += len(atlas.printed.words(passage))
    stretches = [Stretch([]) for _ in range(length // size + 1)]
    for group in leaf.groups:
        if group.spans and group.spans[0].passage in starts:
            first = group.spans[0]
            stretches[(starts[first.passage] + first.start) // size].notes.extend(group.notes)
    return stretches


def heat_table(atlas: Atlas) -> str:
    """A row for each chapter: its heat from start to end, then a cell for each reader."""
    leaves, readers = atlas.charted, atlas.charted_readers
    size = max(map(atlas.length_of, leaves), default=0) // _STRETCHES + 1
    cut = [stretches_of(atlas, leaf, size) for leaf in leaves]
    heights = (each.readers(feeling) for row in cut for each in row for feeling in _SIGNS)
    peak = max([_LEAST_PEAK, *heights])
    felt = [[_felt(leaf, reader) for reader in readers] for leaf in leaves]
    most = max([_LEAST_PEAK, *(n for row in felt for cell in row for n in cell.values())])
    progress = {reader_key(each.reader): each for each in atlas.progress}
    names = "".join(
        f'<th scope="col" title="{text_of(name)}"><bdi>{text_of(name)}</bdi></th>'
        for name in readers
    )
    rows = []
    for leaf, stretches, counts in zip(leaves, cut, felt, strict=True):
        cells = "".join(
            _cell(leaf, count, most, progress.get(reader_key(reader)))
            for reader, count in zip(readers, counts, strict=True)
        )
        name = text_of(leaf.heading)
        bars = "".join(_bar(stretch, peak) for stretch in stretches)
        rows.append(
            f'<tr><th scope="row"><a href="#page-{leaf.page}" title="{name}" dir="auto">'
            f'{name}</a></th><td class="along"><div>{bars}</div></td>{cells}'
            f'<td class="total">{len(leaf.notes) or ""}</td></tr>'
        )
    return (
        f'<div class="chart{" wide" if len(readers) > _READERS_THAT_FIT else ""}">'
        f'<table style="--readers:{len(readers)}"><thead><tr>'
        '<th scope="col" class="first">Chapter</th>'
        f'<th scope="col" class="along">Start to end</th>{names}'
        '<th scope="col" class="total">Notes</th></tr></thead><tbody>\n'
        + "\n".join(rows)
        + "</tbody></table></div>"
    )


def _felt(leaf: Leaf, reader: str) -> dict[Feeling, int]:
    key = reader_key(reader)
    theirs = [feeling_of(note.label) for note in leaf.notes if reader_key(note.reader) == key]
    return {feeling: theirs.count(feeling) for feeling in _SIGNS}


def _bar(stretch: Stretch, peak: int) -> str:
    if not stretch.notes:
        return "<span></span>"
    stumbled, loved = stretch.readers("stumble"), stretch.readers("love")
    said = [counted(len(stretch.notes), "note")]
    if stumbled:
        said.append(f"{counted(stumbled, 'reader')} stumbled")
    if loved:
        said.append(f"{counted(loved, 'reader')} loved it")
    style = f"--up:{stumbled / peak:.2f};--down:{loved / peak:.2f}"
    target = text_of(stretch.notes[0].id)
    return f'<a href="#note-{target}" style="{style}" title="{", ".join(said)}"></a>'


def _cell(leaf: Leaf, counts: dict[Feeling, int], most: int, progress: Progress | None) -> str:
    tiles = [
        f'<b class="{feeling} heat-{ceil(4 * count / most)}">{_SIGNS[feeling]}{count}</b>'
        if count
        else "<b></b>"
        for feeling, count in counts.items()
    ]
    stop = progress.chapter if progress else None
    state = ""
    if progress and stop is not None and leaf.chapter is not None:
        if leaf.chapter == stop:
            state = f' stops" title="{text_of(progress.words)}'
        elif leaf.chapter > stop:
            state = " unread"
    return f'<td class="cell{state}"><div>{"".join(tiles)}</div></td>'


def progress_rows(atlas: Atlas) -> Iterator[str]:
    """A line for each beta reader, filled as far as they got, with those who got furthest first."""
    chapters = [leaf for leaf in atlas.leaves if leaf.chapter is not None]
    lengths = [max(atlas.length_of(leaf), 1) for leaf in chapters]

    def reach(progress: Progress) -> float:
        return float("inf") if progress.state == "finished" else progress.chapter or -1

    for progress in sorted(atlas.progress, key=reach, reverse=True):
        track = []
        for leaf, length in zip(chapters, lengths, strict=True):
            state = "read" if (leaf.chapter or 0) < reach(progress) else ""
            if leaf.chapter == progress.chapter:
                state = "stop"
            name = text_of(leaf.heading)
            track.append(f'<i class="{state}" style="flex-grow:{length}" title="{name}"></i>')
        yield (
            f'<li class="{progress.state}"><b><bdi>{text_of(progress.reader)}</bdi></b>'
            f'<span class="track" aria-hidden="true">{"".join(track)}</span>'
            f'<span class="words"><i aria-hidden="true">{_ENDS[progress.state]}</i>'
            f"{text_of(progress.words)}</span></li>"
        )
