"""Keeps what a person has done to an installed file, before that file is replaced or removed."""

from collections.abc import Iterable, Mapping
from datetime import date
from itertools import count

from vellum.agents.own_files import MARK
from vellum.core.storage.change import Change
from vellum.core.storage.outputs import is_as_signed, with_unix_lines

_KEPT = ".kept-"
"""It goes after the whole name, since a host loads whatever ends in `.md` or `.toml`."""
_EARLIER = ".vellum/earlier-hooks"


def is_kept_copy(path: str) -> bool:
    return _KEPT in path.rpartition("/")[2]


def keep_edits(
    change: Change, paths: Iterable[str], wanted: Mapping[str, bytes], *, unsure: bool = True
) -> list[str]:
    """Stages a copy of each of these files that was edited. Returns what to tell.

    With `unsure`, one from before files had checksums is set aside too.
    """
    told = []
    for path in paths:
        data = change.files.data(path) or b""
        if is_as_signed(data) or data == wanted.get(path):
            continue
        if b"vellum-checksum:" in data or _has_more_after_the_mark(data):
            copy = _copy(change, path, data)
            told.append(f"You had edited {path}, so your version is kept as {copy}.")
        elif unsure:  # Most such files were never touched, so the copy is out of the way.
            _copy(change, f"{_EARLIER}/{path}", data)
            told.append(f"The earlier release's files are set aside in {_EARLIER}/.")
    return list(dict.fromkeys(told))


def _has_more_after_the_mark(data: bytes) -> bool:
    rest = with_unix_lines(data).rpartition(MARK.encode())[2].partition(b"\n")[2]
    return rest.strip() not in (b"", b'"""')  # A TOML file closes its string there.


def _copy(change: Change, path: str, data: bytes) -> str:
    stem = f"{path}{_KEPT}{date.today()}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    copy = next(name for name in names if change.staged(name) in (None, data))
    change.write(copy, data)
    return copy
