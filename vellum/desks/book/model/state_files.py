"""The generated files in `state/`, and whether someone has edited them."""

from collections.abc import Iterator
from contextlib import suppress

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage.files import Files, inside
from vellum.core.text.decoding import digest
from vellum.desks.book.model import layout

TRACKING = f"{layout.STATE}/_tracking-state.json"
HASHES = f"{layout.STATE}/_derived-hashes.json"
CARD = f"{layout.STATE}/state-card.md"


def tampered(files: Files) -> Iterator[tuple[str, int, str]]:
    """The path, line and complaint for each generated file that is not as it was written."""
    try:
        recorded = load_object(files, HASHES)
        load_object(files, TRACKING)
        hashes = (recorded or {}).get("hashes")
        if not isinstance(hashes, dict):
            if recorded is not None or files.data(TRACKING) or files.data(CARD):
                yield HASHES, 1, "has lost the hashes of the generated files"
            return
        for typed, expected in hashes.items():
            path = inside(files.root, typed) or ""
            if path.startswith(f"{layout.STATE}/") and not _matches(files.data(path), expected):
                yield path, 1, "is generated, but was edited by hand"
    except UnreadableError as problem:
        yield problem.file, problem.line, "is generated, but no longer parses"


def known_hashes(files: Files) -> dict[str, object]:
    """The hash of each file in `state/` as it was generated, as far as that is known."""
    with suppress(UnreadableError):
        hashes = (load_object(files, HASHES) or {}).get("hashes")
        if isinstance(hashes, dict):
            by_path = {inside(files.root, typed) or "": sha for typed, sha in hashes.items()}
            return by_path | {HASHES: files.digest(HASHES)}
    return {}


def _matches(data: bytes | None, expected: object) -> bool:
    if data is None:
        return True
    unix = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return expected in (digest(unix), digest(unix.replace(b"\n", b"\r\n")))


def open_voice_debt(files: Files) -> int:
    items = (load_object(files, layout.VOICE_DEBT) or {}).get("items", [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        cause = "`items` should be a list of objects."
        raise UnreadableError(cause, "Mend it in your editor.", file=layout.VOICE_DEBT)
    return sum(item.get("status") != "cleared" for item in items)
