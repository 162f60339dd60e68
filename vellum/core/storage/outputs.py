"""Replacing the files that vellum makes, without losing what a person has done to them.

An output is known to be vellum's own by a hash in a manifest, or by a checksum that it carries.
Anything else in its place is first copied to `kept-DATE-NAME`. The date goes in front of the name
so that the copy matches no pattern for the outputs, or for a sync tool's conflict copies.
A copy of a file that a build may read goes to `KEPT`, as `kept-DATE-NAME.txt`.
"""

import posixpath
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import count

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.patterns import regex
from vellum.core.storage.change import Change
from vellum.core.storage.files import RECORD_FOLDER
from vellum.core.text.decoding import digest
from vellum.core.wording import slug

UNSIGNED = "vellum-checksum:" + "0" * 64
"""Stands in a text, on a line of its own, where `signed` is to put the checksum."""
PRIVATE = "Private: do not send this file. It names the readers and their verdicts."
"""Opens every manifest that stays in the project."""

_CHECKSUM = regex(rb"vellum-checksum:([0-9a-f]{64})")
RECORDS = "export/records"
KEPT = f"{RECORD_FOLDER}/kept"
"""Holds the copies that no build may find. git ignores it, since they may hold conflict marks."""


def with_unix_lines(data: bytes) -> bytes:
    """Undoes what git's `core.autocrlf` does to a text. Like git, it leaves binary data alone."""
    return data if b"\0" in data else data.replace(b"\r\n", b"\n")


def has_hash(data: bytes, hashes: Iterable[object]) -> bool:
    """Whether one of these is the file's SHA-256, with either kind of line end."""
    forms = {data}
    if b"\0" not in data:
        unix = with_unix_lines(data)
        forms |= {unix, unix.replace(b"\n", b"\r\n")}
    own = [digest(form) for form in forms]
    return any(expected in own for expected in hashes)


def signed(text: bytes) -> bytes:
    """The text with its own checksum in place of `UNSIGNED`."""
    checksum = f"vellum-checksum:{digest(with_unix_lines(text))}"
    return text.replace(UNSIGNED.encode(), checksum.encode(), 1)


def signed_page(html: bytes) -> bytes:
    """A web page with its own checksum as its last line."""
    return signed(html + f"<!-- {UNSIGNED} -->\n".encode())


def is_as_signed(data: bytes) -> bool:
    """Whether it carries a checksum, and has not changed since that was worked out."""
    found = _CHECKSUM.search(data)
    if not found:
        return False
    return has_hash(data.replace(found[0], UNSIGNED.encode(), 1), [found[1].decode()])


def unsigned_hash(text: bytes) -> str:
    """The hash of a text without its checksum's line, which is how earlier versions wrote it."""
    found = _CHECKSUM.search(text)
    if not found:
        return digest(text)
    start = text.rfind(b"\n", 0, found.start()) + 1
    _, _, rest = text[found.end() :].partition(b"\n")
    return digest(text[:start] + rest)


def write_output(
    change: Change, path: str, data: bytes, known: Iterable[object] = (), *, keep_in: str = ""
) -> list[Finding]:
    """Stage an output, and a copy of what it replaces unless that is vellum's own and unchanged.

    `known` are the hashes of what vellum wrote there before. The findings tell of the copy.
    """
    told = keep_replaced(change, path, data, known, keep_in=keep_in)
    change.write(path, data)
    return told


def keep_replaced(
    change: Change, path: str, data: bytes, known: Iterable[object] = (), *, keep_in: str = ""
) -> list[Finding]:
    """Stage only the copy that `write_output` would make."""
    return _keep_if_changed(change, path, [*known, digest(data), unsigned_hash(data)], keep_in)


def remove_output(
    change: Change, path: str, known: Iterable[object], *, keep_in: str = ""
) -> list[Finding]:
    """Stage an output's removal, and a copy of it unless it is vellum's own and unchanged."""
    told = _keep_if_changed(change, path, known, keep_in)
    change.remove(path)
    return told


def keep_copy(change: Change, path: str, keep_in: str = "") -> list[Finding]:
    """Stage a copy of a file that is about to be replaced: beside it, or in `keep_in`."""
    data = change.staged(path) or b""
    folder, name = posixpath.split(path)
    ending = ""
    if keep_in.endswith(KEPT):
        ending = ".txt"  # Some tools take in every file of their language, in hidden folders too.
        change.write(f"{keep_in}/.gitignore", b"*\n")
    copies = (posixpath.join(keep_in or folder, copy + ending) for copy in _copy_names(name))
    copy = next(copy for copy in copies if change.staged(copy) in (None, data))
    change.write(copy, data)
    return output_kept(path, copy)


def record_folder(outside: str) -> str:
    """Where the project keeps the private record of what went to a folder outside it."""
    name = slug(posixpath.basename(outside))[:40] or "folder"
    return f"{RECORDS}/{name}-{digest(outside.encode(errors='replace'))[:6]}"


def _keep_if_changed(
    change: Change, path: str, known: Iterable[object], keep_in: str
) -> list[Finding]:
    there = change.staged(path)
    if not there or is_as_signed(there) or has_hash(there, known):
        return []
    return keep_copy(change, path, keep_in)


def _copy_names(name: str) -> Iterator[str]:
    yield f"kept-{date.today()}-{name}"
    for number in count(2):
        yield f"kept-{date.today()}-{number}-{name}"


@rule("output-kept", "structure", Severity.WARNING, dismissible=False)
def output_kept(path: str, copy: str) -> Iterator[Fault]:
    """A file that vellum makes had been changed, or was not known to be vellum's, so it was kept.

    The copy is named `kept-DATE-NAME`. That of a hand-off or a token draft is in `.vellum/kept/`,
    with `.txt` added. It is no part of the work, and no gate reads it. Carry over what you want
    from it, then delete it.
    """
    name = posixpath.basename(path)
    yield Fault(
        f"output-kept:{name}",
        Location(copy),
        f"{name} was not as vellum is known to have written it, so it is kept as {copy}.",
        "Carry over what you want from it, then delete it.",
    )
