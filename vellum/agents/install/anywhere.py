"""The part of an install that lies outside the project, and that all of a person's projects share.

It acts in any project that has the hooks, so it still holds one that has been moved. Its list of
projects serves only to tell when it may go.
"""

import os
from contextlib import suppress
from pathlib import Path

from vellum.agents.hosts.anywhere import Anywhere
from vellum.agents.hosts.registry import host_named, host_option
from vellum.agents.install import scripts
from vellum.agents.install.settings import NO_SETTINGS, settings_text
from vellum.core.checks.errors import VellumError
from vellum.core.formats.jsonfile import load_object, to_json_bytes
from vellum.core.storage.change import changing, make_folder
from vellum.core.storage.files import Files
from vellum.core.wording import listed


class Outside:
    """One host's hooks in the person's own settings, as one project sees them."""

    def __init__(self, root: Path, host_name: str, places: Anywhere) -> None:
        self.root = root.resolve()
        self.host_name = host_name
        self.host = host_named(host_name)
        self.places = places
        self.remedy = f"vellum hooks install{host_option(host_name)} --anywhere"

    def offer(self) -> str:
        """Exactly what installing would change."""
        places = self.places
        return (
            f"This adds hooks to {places.settings}, and writes {places.script} and "
            f"{places.projects}. They do nothing outside the projects that have vellum's hooks."
        )

    def account(self) -> str:
        """Whether an agent started in a subfolder is held, and what to do if it is not."""
        if not self.is_current():
            state = "is not held to the gates. To mend that, run"
            if self.places.script.exists():
                state = "has hooks that are out of date. To renew them, run"
            return f"An agent started in a subfolder {state} `{self.remedy}`. {self.offer()}"
        held = f"An agent started in a subfolder is held too, by hooks in {self.places.settings}."
        if self.is_claimed():
            return held
        return f"{held} Another project put them there; `{self.remedy}` keeps them for this one."

    def is_installed(self) -> bool:
        """Whether the settings call the script at all. Raises if they cannot be read."""
        text, file = self._settings(), str(self.places.settings)
        return self.places.groups.taken_from(text, file) != text

    def missing_events(self) -> list[str]:
        return self.places.groups.missing_from(self._settings(), str(self.places.settings))

    def is_current(self) -> bool:
        """Whether it is all in place, as this vellum would write it."""
        try:
            return not self.missing_events() and _bytes_of(self.places.script) == self._script()
        except VellumError:
            return False

    def is_claimed(self) -> bool:
        """Whether this project is on the list."""
        return str(self.root) in (self._projects() or ())

    def install(self) -> list[str]:
        """Puts it in place for this project. Returns the files that changed."""
        places = self.places
        self.missing_events()  # Raises for damaged settings, before anything is written.
        projects = sorted({*(self._projects() or ()), str(self.root)})
        written = _put(places.script, self._script())
        written += self._list(projects)
        with changing(places.settings.parent) as change:
            file = str(places.settings)
            text = settings_text(change.files, file)
            change.edit(file, text.encode(places.groups.added_to(text.typed, file)))
        return [*written, *change.written]

    def release(self) -> tuple[list[str], str]:
        """Takes this project off the list, and takes it all out if no other project needs it.

        Returns the files that changed, and what to tell the person.
        """
        projects = self._projects()
        others = [each for each in projects or () if each != str(self.root)]
        needing = [each for each in others if os.path.isfile(Path(each, self.host.shim))]
        missing = [each for each in others if not os.path.isdir(each)]
        if projects is not None and not needing:
            return self.remove(), self._gone_notice(missing)
        if not self.places.script.exists():
            return [], ""
        # One that is missing may be on a drive that is unplugged, and be back by the next time.
        written = self._list(sorted((*needing, *missing))) if self.is_claimed() else []
        whom = f", for {listed(needing)}" if needing else ""
        stays = f"The hooks in {self.places.settings} stay{whom}, and do nothing here."
        return written, f"{stays} `vellum hooks uninstall --anywhere` takes them out."

    def remove(self) -> list[str]:
        """Takes it all out, for every project. Returns the files that changed."""
        places = self.places
        undone = []
        if self.is_installed():
            with changing(places.settings.parent) as change:
                file = str(places.settings)
                text = settings_text(change.files, file)
                rest = places.groups.taken_from(text.typed, file)
                if rest == NO_SETTINGS and not places.settings.is_symlink():
                    places.settings.unlink()
                else:
                    change.edit(file, text.encode(rest))
            undone.append(file)
        for path in (places.script, places.projects):
            if path.exists():
                path.unlink()
                undone.append(str(path))
        if undone:
            with suppress(OSError):  # Stops at the first folder that holds something else.
                places.script.parent.rmdir()
                places.settings.parent.rmdir()
        return undone

    def _gone_notice(self, missing: list[str]) -> str:
        """What to tell of the listed projects that are not there, since one may have been moved."""
        if not missing:
            return ""
        return (
            f"Those in {self.places.settings} went too, since nothing is at {listed(missing)} now. "
            f"In a project that has moved and still needs them, run `{self.remedy}`."
        )

    def _script(self) -> bytes:
        return scripts.anywhere(self.host_name, self.places.start_variable).encode()

    def _settings(self) -> str:
        return settings_text(Files(self.root), str(self.places.settings)).typed

    def _projects(self) -> list[str] | None:
        """The list. None if it is missing or damaged, and then no uninstall takes it for empty."""
        try:
            stored = load_object(Files(self.root), str(self.places.projects)) or {}
        except VellumError:
            return None
        projects = stored.get("projects")
        return list(map(str, projects)) if isinstance(projects, list) else None

    def _list(self, projects: list[str]) -> list[str]:
        return _put(
            self.places.projects, to_json_bytes({"schema_version": 1, "projects": projects})
        )


def outside_of(root: Path, host_name: str) -> Outside | None:
    """None if the host has no such part."""
    places = host_named(host_name).anywhere()
    return None if places is None else Outside(root, host_name, places)


def _bytes_of(path: Path) -> bytes | None:
    return Files(path.parent).data(path.name)


def _put(path: Path, data: bytes) -> list[str]:
    make_folder(path.parent)
    with changing(path.parent) as change:
        change.write(path.name, data)
    return [str(path)] if change.written else []
