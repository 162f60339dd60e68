"""The folder that an export goes to: what lies there already, and what may be put there."""

import os
from collections.abc import Mapping
from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import record_folder, remove_output, write_output
from vellum.core.text.decoding import digest
from vellum.desks.book.edition.edition import DRAFT, EXCERPT, FINAL
from vellum.desks.book.edition.pictures import PICTURE_PREFIX
from vellum.desks.book.export.manifest import (
    ExportManifest,
    ManifestBase,
    PublicManifest,
    load_manifest,
    manifest_json,
)
from vellum.desks.book.export.manifest_page import manifest_markdown
from vellum.desks.book.export.registry import all_formats
from vellum.desks.book.model import layout

_SUFFIXES = ("", f"-{DRAFT}", f"-{EXCERPT}")
_PRIVATE_SIGNS = (b"| within band |", b"| blind verdict |", b'"beta_verdict":')
"""By these a word budget or a full manifest is known, even if it has been edited or damaged."""
_FIRST_FIELDS = (
    *("schema_version", "vellum", "kind", "notice", "title", "built_at", "words", "ready"),
    *("open_findings", "beta_verdict", "chapters", "reads", "dismissals", "inputs", "outputs"),
)
"""Of a manifest from before they had checksums, in the order in which they were written."""


def _manifest_names(suffix: str) -> tuple[str, str]:
    return f"manifest{suffix}.md", f"manifest{suffix}.json"


def _file_names(suffix: str, *, to_send: bool) -> list[str]:
    """What the formats that are sent, or else the private ones, call their files."""
    return [each.file_name(suffix) for each in all_formats() if each.is_to_send == to_send]


class ExportFolder:
    """Stages one export. Outside the project it gets nothing private."""

    def __init__(self, change: Change, path: str) -> None:
        self.path = path
        self.is_outside = os.path.isabs(path)
        self.record = record_folder(path) if self.is_outside else path
        """The folder in the project that holds the private files."""
        self.present = Files(change.files.root).names(path)
        self.kept: list[Finding] = []
        """A finding for each file that someone had edited, and of which a copy was kept."""
        self._change = change
        self._earlier = self._manifests_in(path)
        self._known = self._hashes_in(path, self._earlier)
        if self.is_outside:
            self._known |= self._hashes_in(self.record, self._manifests_in(self.record))

    def suffix_for(self, kind: str) -> str:
        """The suffix for this export's file names, such as `-draft`.

        There is one only where a draft or an excerpt would replace the files of a finished book.
        """
        holds_finished_book = "" in self._earlier and self._earlier[""].kind == FINAL
        return f"-{kind}" if holds_finished_book and kind != FINAL else ""

    def stage(
        self,
        outputs: Mapping[str, bytes],
        private: Mapping[str, bytes],
        manifest: ExportManifest,
        suffix: str,
    ) -> tuple[str, ...]:
        """Stages the files to send, the private ones and the manifests.

        Returns the paths of those that go into this folder.
        """
        names = [*outputs, *(() if self.is_outside else private), *_manifest_names(suffix)]
        self._refuse_if_in_the_way(names)
        for name, data in outputs.items():
            self._write(self.path, name, data)
        self._remove_unused_pictures()
        manifest = manifest.model_copy(update={"leftovers": self._leftovers(outputs)})
        self._stage_record(manifest, private, suffix)
        if self.is_outside:
            self._take_back_private_files(suffix)
        return tuple(f"{self.path}/{name}" for name in names)

    def _refuse_if_in_the_way(self, names: list[str]) -> None:
        if self.path == layout.EXPORT or self._earlier or "manifest.md" in self.present:
            return
        for name in names:
            if name in self.present:
                cause = "It is in the way, and is not from an export."
                fix = "Choose another folder with --out."
                raise VellumError(cause, fix, file=f"{self.path}/{name}")

    def _stage_record(
        self, manifest: ExportManifest, private: Mapping[str, bytes], suffix: str
    ) -> None:
        """Stages the private files and the manifests. `manifest` lists only the files to send."""
        full = manifest.model_copy(deep=True)
        for name, data in private.items():
            self._write(self.record, name, data)
            full.outputs[name] = digest(data)
        stored = self._write_manifest(self.record, full, suffix)
        if self.is_outside:
            public = manifest.model_dump(include=set(ManifestBase.model_fields))
            record = objects.keep(self._change, stored)
            self._write_manifest(self.path, PublicManifest(**public, record=record), suffix)

    def _write_manifest(self, folder: str, manifest: ManifestBase, suffix: str) -> bytes:
        """Stages it as Markdown and as JSON, and returns the JSON."""
        page_name, json_name = _manifest_names(suffix)
        page = manifest_markdown(manifest)
        manifest.outputs[page_name] = digest(page)
        stored = manifest_json(manifest)
        # What these replace may be private, so a copy of it stays in the project.
        self._write(folder, page_name, page, keep_in=self.record)
        self._write(folder, json_name, stored, keep_in=self.record)
        return stored

    def _take_back_private_files(self, current: str) -> None:
        """Moves into the project what an earlier export left in a folder outside it."""
        for suffix in _SUFFIXES:
            private_files = _file_names(suffix, to_send=False)
            private = [*private_files, *_manifest_names(suffix)]
            earlier = self._earlier.get(suffix)
            if suffix != current and isinstance(earlier, ExportManifest):
                sent = {name: sha for name, sha in earlier.outputs.items() if name not in private}
                found = {
                    name: data
                    for name in private_files
                    if (data := self._change.staged(f"{self.path}/{name}")) is not None
                }
                self._stage_record(earlier.model_copy(update={"outputs": sent}), found, suffix)
            for path in (f"{self.path}/{name}" for name in private):
                if any(sign in (self._change.staged(path) or b"") for sign in _PRIVATE_SIGNS):
                    known = self._known.get(path, ())
                    self.kept += remove_output(self._change, path, known, keep_in=self.record)

    def _remove_unused_pictures(self) -> None:
        """Removes earlier exports' pictures that no manuscript in the folder shows any more."""
        manuscripts = (f"{self.path}/manuscript{suffix}.md" for suffix in _SUFFIXES)
        shown = b"".join(self._change.staged(path) or b"" for path in manuscripts)
        for name in self.present:
            path = f"{self.path}/{name}"
            is_ours = name.startswith(PICTURE_PREFIX) and path in self._known
            if is_ours and name.encode() not in shown:
                self.kept += remove_output(self._change, path, self._known[path])

    def _leftovers(self, outputs: Mapping[str, bytes]) -> dict[str, str]:
        """The hashes of earlier exports' files that stay in the folder.

        They are carried from manifest to manifest, so that a later export still knows those files.
        """
        sent = {name for suffix in _SUFFIXES for name in _file_names(suffix, to_send=True)}
        hashes: dict[str, str] = {}
        for earlier in sorted(self._earlier.values(), key=lambda each: each.built_at):
            hashes |= earlier.leftovers | earlier.outputs
        leftovers = {}
        for name in self.present:
            is_exported = name in hashes and (name in sent or name.startswith(PICTURE_PREFIX))
            stays = name not in outputs and f"{self.path}/{name}" not in self._change.removed
            if is_exported and stays:
                leftovers[name] = hashes[name]
        return leftovers

    def _write(self, folder: str, name: str, data: bytes, keep_in: str = "") -> None:
        path = f"{folder}/{name}"
        known = self._known.get(path, ())
        self.kept += write_output(self._change, path, data, known, keep_in=keep_in)

    def _manifests_in(self, folder: str) -> dict[str, ExportManifest | PublicManifest]:
        """The manifests that can be read in a folder, by the suffix of their names."""
        found = {}
        for suffix in _SUFFIXES:
            with suppress(VellumError):
                path = self._change.files.root / folder / _manifest_names(suffix)[1]
                found[suffix] = load_manifest(path)
        return found

    @staticmethod
    def _hashes_in(folder: str, manifests: Mapping[str, ManifestBase]) -> dict[str, list[str]]:
        """For each path, the hashes of what these manifests say was written there."""
        known: dict[str, list[str]] = {}
        for suffix, manifest in manifests.items():
            fields = manifest.model_dump(exclude_unset=True)
            as_first_written = {name: fields.get(name) for name in _FIRST_FIELDS}
            own = {_manifest_names(suffix)[1]: digest(to_json_bytes(as_first_written))}
            for name, sha in (manifest.leftovers | manifest.outputs | own).items():
                known.setdefault(f"{folder}/{name}", []).append(sha)
        return known
