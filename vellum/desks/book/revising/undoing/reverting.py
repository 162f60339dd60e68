"""Works out what the author's files hold once a change is taken back."""

from collections.abc import Mapping
from itertools import count
from pathlib import PurePosixPath

from vellum.core.formats.editing import with_fields
from vellum.core.storage.files import Files, is_under
from vellum.core.wording import listed
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import load_chapter
from vellum.desks.book.model.renumbered import Moves
from vellum.desks.book.model.story import load_story
from vellum.desks.book.prose.alignment import likeness
from vellum.desks.book.revising.changes import Versions
from vellum.desks.book.revising.renumbering.files import DRAFTS
from vellum.desks.book.revising.snapshots import book_files
from vellum.desks.book.revising.undoing import text_merge
from vellum.desks.book.revising.undoing.chapter_merge import merge_chapters
from vellum.desks.book.revising.undoing.numbers import Renumbered, moves_back

_ALIKE = 0.5


class Reversal:
    """The files as they were before a change, with all that was typed since.

    `listing` has the hash of every file before the change. It matters only after a renumbering,
    when even a file that the change did not touch may have come to name a chapter.
    """

    def __init__(
        self, files: Files, versions: Versions, moves: Moves, listing: Mapping[str, str]
    ) -> None:
        self._files, (self._before, self._after) = files, versions
        self.contents = {path: self._before.get(path) for path in {**self._before, **self._after}}
        """What each file that may change is to hold. None is no file."""
        self.back: Moves = {now: then for then, now in moves.items()}
        """How the chapters are renumbered."""
        self.typed_since = [p for p in self.contents if self._now(p) != self._after.get(p)]
        self.remarks: list[str] = []
        self.is_clean = True
        """False if something that was typed since clashes with the undo."""
        untouched = (path for path in book_files(files) if path not in self.contents)
        others = (
            [path for path in untouched if files.digest(path) != listing.get(path)] if moves else []
        )
        if self.typed_since or others:
            self._keep_what_was_typed(moves, others)

    def _now(self, path: str) -> bytes | None:
        return self._files.data(path, any_size=True)

    def _keep_what_was_typed(self, moves: Moves, others: list[str]) -> None:
        just_after = self._files.overlaid({path: self._after.get(path) for path in self.contents})
        self._mine = Renumbered(self._files, moves)
        self._base = Renumbered(just_after, moves) if self.typed_since else self._mine
        if moves:
            book = Book(self._files)
            self.back = moves_back(moves, {*book.chapters, *book.outlines})
        deleted = [path for path in self.typed_since if self._now(path) is None]
        added = [path for path in self.typed_since if path not in self._after]
        edited = [path for path in self.typed_since if path not in (*deleted, *added)]
        for path in deleted:
            if self._base.path(path) in self._before:
                self.contents[self._base.path(path)] = None
        merged = self._merge_chapters(deleted) if any(map(_is_chapter, edited)) else []
        for path in edited:
            if path not in merged:
                self._merge_file(path)
        for path in others:
            self.contents.setdefault(path, None)
        for path in (*added, *others):
            self._place(path)
        lost = {place.file for place in self._mine.orphans if place.file in others}
        if lost:
            self.remarks.append(f"{listed(sorted(lost))} named a chapter that is now gone.")

    def _place(self, path: str) -> None:
        """Keeps a file that the change knew nothing of. Any other of its name gives way."""
        home = self._mine.path(path)
        rival = self.contents.get(home, self._now(home))
        if rival is not None and rival != self._mine.data(path):
            self._set_aside(home, rival, f"{home} has been written anew since")
        self.contents[home] = self._mine.data(path)
        if home != path and is_under(home, DRAFTS):
            self.remarks.append(f"{path} belongs to a chapter that goes, so it is kept as {home}.")

    def _merge_file(self, path: str) -> None:
        home = self._mine.path(path)
        if home not in self._before:
            home = self._origin(path) or home
        earlier = self.contents.get(home)
        if earlier is None:
            self._place(path)
            if home == path:
                self.remarks.append(f"The change made {path}, but it stays, as you have edited it.")
            return
        mine = self._mine.data(path)
        if is_under(path, layout.REPORTS):  # A newer verdict stands whole.
            self.contents[home] = mine
            return
        self.contents[home], is_clean = text_merge.merge_file(
            self._base.data(path), mine, earlier, home
        )
        if not is_clean and home != layout.VOICE_DEBT and not home.endswith(layout.INDEX):
            self._set_aside(home, earlier, f"In {home} you typed over the change, and that stays")

    def _origin(self, path: str) -> str | None:
        """The file that the change moved here, as a rename or a removal does."""
        continued = {self._base.path(each) for each in self._after}
        words = self._after[path].split()
        scores = {
            old: likeness(data.split(), words) + _ALIKE * _are_neighbours(old, path)
            for old, data in self._before.items()
            if old not in continued
        }
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] > _ALIKE else None

    def _set_aside(self, path: str, earlier: bytes, why: str) -> None:
        draft = self._draft(path, "before")
        self.contents[draft], self.is_clean = earlier, False
        self.remarks.append(f"{why}; the earlier version is kept as {draft}.")

    def _draft(self, path: str, prefix: str) -> str:
        """A free path in work/drafts/."""
        file = PurePosixPath(path)
        endings = (f"-{copy}" if copy > 1 else "" for copy in count(1))
        names = (f"{DRAFTS}/{prefix}-{file.stem}{ending}{file.suffix}" for ending in endings)
        return next(name for name in names if not self._now(name) and not self.contents.get(name))

    def _merge_chapters(self, deleted: list[str]) -> list[str]:
        """Merges the chapters whose text was in the book before. Returns today's paths of those."""
        earlier = {
            path: text_merge.head_and_body(self._before[path], path)
            for path in sorted(filter(_is_chapter, self._before), key=_number)
            if self.contents[path] is not None
        }
        prose = "\n".join(body for _, body in earlier.values())
        today = [
            p for p in sorted(filter(_is_chapter, self._after), key=_number) if p not in deleted
        ]
        base = {path: text_merge.head_and_body(self._base.data(path), path) for path in today}
        homes = {path: self._mine.path(path) for path in today}
        today = [p for p in today if homes[p] in earlier or _has_text_from(base[p][1], prose)]
        today = _in_earlier_order(today, homes, earlier)
        mine = {path: text_merge.head_and_body(self._mine.data(path), path) for path in today}
        merged = merge_chapters(
            {homes[path]: base[path][1] for path in today},
            {homes[path]: mine[path][1] for path in today},
            {path: body for path, (_, body) in earlier.items()},
            load_story(self._files).language,
        )
        sources = {homes[path]: path for path in today}
        for home, (head, body) in earlier.items():
            model, path = self._before[home], sources.get(home)
            if path in self.typed_since:
                model = self._mine.data(path)
                head, is_clean = text_merge.merge_heads(base[path][0], mine[path][0], head, home)
                if not is_clean:
                    why = f"In {home} you changed a field that the change had set, and that stays"
                    self._set_aside(home, self._before[home], why)
            now = merged.bodies.get(home, "\n")
            data = text_merge.saved_like(model, head + now, home)
            self.contents[home] = data if now == body else self._recounted(data, home)
        for home, path in sources.items():
            is_left_over = home in merged.bodies or mine[path][0] != base[path][0]
            if home not in earlier and is_left_over and path in self.typed_since:
                self._keep_left_over(path, mine[path][0], base[path][0], merged.bodies.get(home))
        if merged.conflicts:
            self.is_clean = False
            self.remarks.append(
                f"In {listed(merged.conflicts)} you changed the very words that the change did, "
                "so both versions now stand there: see `vellum conflict list`."
            )
        return today

    def _keep_left_over(self, path: str, head: str, base_head: str, body: str | None) -> None:
        """Keeps what has no place in the book, of a chapter that the change made."""
        typed = set(head.split("\n")) - set(base_head.split("\n"))
        if body or any(not line.startswith("word-count:") for line in typed):
            draft = self._draft(path, "undone")
            self.contents[draft] = self._now(path)
            self.remarks.append(f"The change made {path}; it is kept as you left it in {draft}.")

    def _recounted(self, data: bytes, path: str) -> bytes:
        chapter = load_chapter(self._files.overlaid({path: data}), path)
        if chapter.word_count is None:
            return data
        return with_fields(data, path, {"word-count": chapter.prose.words})


def _number(path: str) -> int:
    return layout.number_in_name(path.rpartition("/")[2]) or 0


def _is_chapter(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return folder == layout.CHAPTERS and layout.number_in_name(name) is not None


def _are_neighbours(first: str, second: str) -> bool:
    """Whether two files are in one folder of the bible, where a rename leaves little the same."""
    return first.startswith("kb/") and PurePosixPath(first).parent == PurePosixPath(second).parent


def _has_text_from(body: str, prose: str) -> bool:
    """Whether most of a new chapter was in the book already, as that of a split was."""
    lines = [line for line in body.split("\n") if line.strip()]
    return sum(len(line) for line in lines if line in prose) * 2 > sum(map(len, lines))


def _in_earlier_order(
    today: list[str], homes: Mapping[str, str], earlier: Mapping[str, object]
) -> list[str]:
    """Sorts chapters as they stood before. A new one stays behind the one that it follows."""
    places, last = {}, -1
    for path in today:
        last = _number(homes[path]) if homes[path] in earlier else last
        places[path] = last
    return sorted(today, key=places.__getitem__)
