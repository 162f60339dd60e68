"""The object store: texts as they were read, and readers' replies, kept by their hash."""

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage.change import Change
from vellum.core.storage.files import RECORD_FOLDER, Files
from vellum.core.text.decoding import digest

FOLDER = f"{RECORD_FOLDER}/objects"
BRING_BACK = (
    f"Copy the hidden folder {RECORD_FOLDER}/ from where this project came from, or restore it "
    "from git or a backup. Finder shows hidden folders with Cmd-Shift-., and most others with "
    "Ctrl-H or under View."
)


def is_record_missing(files: Files) -> bool:
    """Whether there is no `.vellum/`, as in a new project or a copy made without hidden files."""
    return not (files.root / RECORD_FOLDER).is_dir()


def keep(change: Change, content: bytes | str) -> str:
    """Stages a text for the store, and returns its id."""
    data = content.encode() if isinstance(content, str) else content
    object_id = digest(data)
    change.write(f"{FOLDER}/{object_id}", data)
    return object_id


def fetch(files: Files, object_id: str) -> bytes:
    """Returns an object's bytes.

    Raises `UnreadableError` unless the object is there and is what its name says.
    """
    path = f"{FOLDER}/{object_id}"
    data = files.data(path) if object_id.isalnum() else None
    if data is None or digest(data) != object_id:
        raise UnreadableError(
            f"The copy that vellum kept is {'missing' if data is None else 'damaged'}.",
            "Restore .vellum/ from git or a backup, or get a new read.",
            file=path,
        )
    return data


def fetch_text(files: Files, object_id: str) -> str:
    return fetch(files, object_id).decode(errors="replace")
