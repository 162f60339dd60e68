"""The author's texts beside the chapters: the bible, the styles, and front and back matter."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from vellum.core.checks.errors import VellumError
from vellum.core.storage import objects
from vellum.core.storage.files import Files, is_litter, is_under
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import as_typed
from vellum.desks.book.prose.kept_words import guts
from vellum.desks.guard import Objection, Write
from vellum.desks.registry import BOOK_TEXTS


def is_own_text(path: str) -> bool:
    return path.lower().endswith((".md", ".txt")) and _is_among_them(path)


def _is_among_them(path: str) -> bool:
    is_there = any(is_under(path, place) for place in BOOK_TEXTS)
    return is_there and not is_litter(path.rpartition("/")[2])


def text_in(files: Files, path: str) -> str:
    return decode_roughly(files.data(path))


def objections(write: Write) -> Iterator[Objection]:
    """Yields a question if the write removes such a text, or takes most of its words."""
    loss = ""
    if is_own_text(write.path):
        loss = _loss(write)
    elif _is_among_them(write.path) and write.removes and not write.is_slight:
        loss = "removes"
    if loss:
        copy = partial(keep, write.before, write.path)
        yield Objection(f"This {loss} {write.path}.", asks=True, keep=copy)


def _loss(write: Write) -> str:
    """What the write takes, worded to come before the file's name. Empty if it takes little."""
    old = text_in(write.before, write.path)
    if write.is_slight or not guts(old, ""):
        return ""
    if write.after is None:
        # Most edits in place are small, and the comparison afterwards finds one that was not.
        return "" if write.in_place else "cannot be foreseen, and may take most of the words of"
    if not write.removes:
        return "takes most of the words of" if guts(old, text_in(write.after, write.path)) else ""
    others = filter(is_own_text, write.before.overlaid_paths)
    is_moved = any(not guts(old, text_in(write.after, other)) for other in others)
    return "" if is_moved else "removes"


def keep(before: Files, path: str) -> str:
    """Keeps a text in a snapshot, as `before` has it, and says how to bring it back."""
    from vellum.desks.book.revising import snapshots
    from vellum.desks.keeping import keeping

    copy, name = before.digest(path) or "", ""
    with keeping(before.root) as change:
        files = change.view()
        for newest in snapshots.all_snapshots(files)[-1:]:
            with suppress(VellumError):  # A copy that is lost is made again.
                if newest.listing(files).get(path) == copy:
                    objects.fetch(files, copy)
                    name = newest.name
        if not name:
            earlier = change.files.overlaid({p: before.data(p) for p in before.overlaid_paths})
            reason = f"an agent's change to {path}"
            name = snapshots.stage_snapshot(change, snapshots.AGENT_STEM, reason, earlier)
    return (
        f"Its earlier text is kept: copy {objects.FOLDER}/{copy} back, or put the whole book "
        f"back with `vellum snapshot restore {as_typed(name)}`."
    )
