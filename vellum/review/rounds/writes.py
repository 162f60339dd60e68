"""An agent's writes to a run's receipts, and to work that the person has approved."""

import re
from collections.abc import Iterator, Sequence

from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly, digest
from vellum.review.rounds.lookup import all_of
from vellum.review.rounds.work import Work


def is_filed(kind: type[Work], files: Files, path: str) -> bool:
    """Whether an evidence file is a reviewer's reply as vellum received it."""
    data = files.data(path)
    if data is None:
        return False
    # Any one piece of work knows every run of its desk.
    return any(digest(decode_roughly(data)) in w.filed_at(path) for w in all_of(kind, files)[:1])


def receipt_holding_at(kind: type[Work], files: Files, path: str) -> str:
    """The role whose reply is filed at this path, and counts. Empty if there is none."""
    for work in all_of(kind, files):
        for reviewer in work.reviewers.values():
            if reviewer.path == path and reviewer.holds:
                return reviewer.role.name
    return ""


def unfiled(kind: type[Work], files: Files, paths: Sequence[str]) -> Iterator[str]:
    """A line for each of these evidence files that no reviewer sent."""
    for path in paths:
        if files.data(path) is not None and not is_filed(kind, files, path):
            role = path.rpartition("/")[2].removesuffix(".md")
            dispatch = f"`vellum {kind.KIND.desk} dispatch {role}`"
            yield f"{path} counts for nothing. Only the reply to {dispatch} does; vellum files it."


def approved_at(kind: type[Work], files: Files, path: str) -> Work | None:
    """The work that this file is part of, if the person's approval of it stands."""
    for work in all_of(kind, files):
        if work.run.approval and path.casefold() in map(str.casefold, work.paths):
            return work
    return None


def only_ticks_boxes(old: bytes | None, new: bytes | None) -> bool:
    """Whether two texts differ in nothing but which of their `- [ ]` boxes are ticked."""
    then, now = (
        re.sub(r"(?m)^(\s*[-*] )\[[xX]\]", r"\1[ ]", decode_roughly(d)) for d in (old, new)
    )
    return then == now
