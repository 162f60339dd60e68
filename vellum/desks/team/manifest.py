"""The manifest: which files an emit wrote, so that the next one knows its own."""

from collections.abc import Mapping
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_fields, of_type
from vellum.core.formats.jsonfile import as_data_file, load_object
from vellum.core.storage.files import Files
from vellum.core.text.decoding import decode_roughly, digest
from vellum.desks.team.layout import Hub

VERSION = 1
GENERATOR = "vellum"


class EmitManifest(NamedTuple):
    """What the last emit wrote, and from which texts."""

    files: Mapping[str, str] = {}
    """The hash of each, as it was written."""
    design: str = ""
    """The file that it was emitted from."""
    design_hash: str = ""
    contract_hash: str = ""
    tasks: Mapping[str, list[str]] = {}
    """The fields that the design gave each task. Any others are progress."""
    is_foreign: bool = False
    """There is a manifest, but not one that this vellum can read."""
    problem: UnreadableError | None = None

    def is_untouched(self, files: Files, path: str) -> bool:
        """Whether an emit wrote this file, and nobody has edited it since."""
        return path in self.files and self.files[path] == text_hash(files.data(path))

    def to_json(self, team: str) -> dict[str, object]:
        return {
            "schema_version": VERSION,
            "generator": GENERATOR,
            "team": team,
            "design": self.design,
            "design_hash": self.design_hash,
            "contract_hash": self.contract_hash,
            "files": [{"path": path, "sha256": hashed} for path, hashed in self.files.items()],
            "tasks": self.tasks,
        }


def text_hash(data: bytes | None) -> str:
    """Returns a file's hash, the same whichever line ends git checks it out with."""
    return "" if data is None else digest(decode_roughly(data))


def load_manifest(files: Files, hub: Hub) -> EmitManifest:
    """Reads a team's manifest. It is empty if there is none, or if it `is_foreign`."""
    try:
        stored = load_object(files, hub.manifest, VERSION)
    except UnreadableError as problem:
        return EmitManifest(is_foreign=True, problem=problem)
    if stored is None:
        return EmitManifest()
    # Hooks read it, so it takes the field reader and not pydantic.
    read = FieldReader(as_data_file(files, hub.manifest, stored))
    text = of_type(str, "text")
    items = of_type(list, "a list")
    entries = read["files"].items() if read["files"].read(items, None) else []
    tasks = read["tasks"].read(as_fields, {})
    manifest = EmitManifest(
        {entry["path"].read(text, ""): entry["sha256"].read(text, "") for entry in entries},
        read["design"].read(text, ""),
        read["design_hash"].read(text, ""),
        read["contract_hash"].read(text, ""),
        {task: list(map(str, read["tasks"][task].read(items, []))) for task in tasks},
    )
    is_ours = stored.get("generator") == GENERATOR and not read.bad
    return manifest if is_ours else EmitManifest(is_foreign=True)
