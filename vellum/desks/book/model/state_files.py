"""The generated files in `state/`, and whether someone has edited them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_fields, of_type
from vellum.core.formats.jsonfile import load_data_file, load_object
from vellum.core.storage.files import Files, inside
from vellum.core.text.decoding import digest
from vellum.desks.book.model import layout

TRACKING = f"{layout.STATE}/_tracking-state.json"
HASHES = f"{layout.STATE}/_derived-hashes.json"
CARD = f"{layout.STATE}/state-card.md"


def tampered(files: Files) -> Iterator[tuple[str, int, str]]:
    """The path, line and complaint for each generated file that is not as it was written."""
    try:
        hashes = _recorded_hashes(files)
        load_object(files, TRACKING)
        if hashes is None:
            if files.data(HASHES) is not None or files.data(TRACKING) or files.data(CARD):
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
        if (hashes := _recorded_hashes(files)) is not None:
            by_path = {inside(files.root, typed) or "": sha for typed, sha in hashes.items()}
            return by_path | {HASHES: files.digest(HASHES)}
    return {}


def _recorded_hashes(files: Files) -> Mapping[str, object] | None:
    return FieldReader(load_data_file(files, HASHES)).get("hashes", as_fields, None)


def _matches(data: bytes | None, expected: object) -> bool:
    """Whether a file has the expected hash, in either line ending. A missing file passes."""
    if data is None:
        return True
    unix = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return expected in (digest(unix), digest(unix.replace(b"\n", b"\r\n")))


def open_voice_debt(files: Files) -> int:
    """Counts the stored items of voice debt that are not cleared. Raises if the file is damaged."""
    read = FieldReader(load_data_file(files, layout.VOICE_DEBT))
    expected = "a list of objects"
    is_list = "items" in read and read["items"].read(of_type(list, expected), None)
    listed = read["items"].items() if is_list else []
    items = [item.read(of_type(dict, expected), {}) for item in listed]
    read.refuse_bad("Mend it in your editor.")
    return sum(item.get("status") != "cleared" for item in items)
