"""What vellum asks of a host: the program that runs an agent, and calls the hook.

A host's module is loaded for every tool call, so it imports late whatever only installing needs.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from vellum.agents.decisions import Decision, Verdict
from vellum.agents.events import Event
from vellum.agents.hosts.payload import Fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from vellum.agents.hosts.anywhere import Anywhere
    from vellum.core.checks.errors import VellumError
    from vellum.desks.guard import AgentDefinition, Routine

REFUSED = 2


class Answer:
    """The hook's standard output, standard error and exit code, which is 0 or `REFUSED`."""

    def __init__(self, out: str = "", error: str = "", code: int = 0) -> None:
        self.out = out
        self.error = error
        self.code = code


def refusal(decision: Decision) -> Answer:
    """A refusal in the one form that every host obeys."""
    return Answer(error="\n".join((decision.text, *decision.notices, "")), code=REFUSED)


class Host(ABC):
    """Translates between one host and vellum. It judges nothing, and writes no file."""

    title: str
    """Its name as its makers write it."""
    can_witness: bool
    """Whether it shows the hooks what a subagent reads and says. If not, none is a reader."""
    can_ask: bool
    """Whether it holds a tool until the person allows it. If not, what is theirs is refused."""
    longest_text: int
    """The most characters that it shows of one message."""

    # Its files, from the project's root. No agent changes them without the person's leave.

    settings: str
    """The JSON file that makes it call the hooks."""
    local_settings: str = ""
    """A second such file, which is not shared, if it has one."""
    personal_settings: str
    """The one in the person's home folder, beginning with `~/`."""
    hook_keys: Sequence[str]
    """The keys of those files that bear on the hooks. The host itself may write the others."""
    allows_comments: bool = False
    """Whether those files may hold comments. `json_comments.uncommented` blanks them."""
    other_settings: Sequence[str] = ()
    """Further files, in any format, that can turn the hooks off. vellum never writes them, and
    any change to one needs leave. Those in the home folder begin with `~/`."""
    shim: str
    """Where the script goes that hands its events to vellum."""
    skill: str
    """Where the agent's guide to the gates goes."""
    roles: str
    """The folder for subagents' definitions."""
    role_suffix: str = ".md"
    """How the names of those files end."""
    routines: str = ""
    """The folder that holds every file of `routine_file`, if it has commands."""

    @property
    def project_settings(self) -> list[str]:
        return [path for path in (self.settings, self.local_settings) if path]

    @property
    def shared_folders(self) -> list[str]:
        """The folders in which vellum's files lie among the person's own."""
        return [folder for folder in (self.roles, self.routines) if folder]

    def personal_files(self) -> list[str]:
        """The full paths of the files outside any project that can turn the hooks off."""
        paths = (self.personal_settings, *self.other_settings)
        return [os.path.expanduser(path) for path in paths if path.startswith("~/")]

    # Answering an event.

    @abstractmethod
    def parse(self, payload: Fields) -> Event | None:
        """The event, or None if the hooks ignore it. Raises `ValueError` if it is no event."""

    @abstractmethod
    def render(self, decision: Decision, event_name: str) -> Answer:
        """The decision as the host expects it. The name is empty if no event was parsed."""

    # Installing and uninstalling. Given damaged settings, these raise `VellumError`.

    @abstractmethod
    def with_hooks(self, text: str, file: str) -> str:
        """A settings file's text with vellum's hooks in it, and all else as it was."""

    @abstractmethod
    def without_hooks(self, text: str, file: str) -> str:
        """A settings file's text less vellum's hooks, and all else as it was."""

    @abstractmethod
    def missing_events(self, text: str, file: str) -> list[str]:
        """The events for which a settings file does not call vellum as it should."""

    @abstractmethod
    def role_file(self, role: "AgentDefinition") -> bytes:
        """The content of the file in `roles` that defines this subagent."""

    def routine_file(self, routine: "Routine") -> tuple[str, bytes] | None:
        """The path and content of the file that offers this command. None if it has no commands."""
        return None

    def steps_left(self, root: str) -> list[str]:
        """What the person has yet to do in the host before it calls the hooks, such as trust them.

        It may read the host's own settings to tell. `install` and `doctor` pass each step on.
        """
        return []

    def blinded(self, text: str) -> str:
        """A settings file's text with whatever keeps the project's history from readers.

        `without_hooks` takes that out again.
        """
        return text

    def finds_settings_from(self, root: "Path", folder: "Path") -> bool:
        """Whether it calls a project's hooks when it is started in this subfolder."""
        return False

    def subfolder_remedy(self, root: "Path") -> str:
        """What the person can do where it does not, if it has no `anywhere`."""
        return f"Start {self.title} in the project's own folder."

    def anywhere(self) -> "Anywhere | None":
        """Where hooks go that it calls from every folder, if vellum can put any there."""
        return None

    # Testing an install, for `vellum doctor`.

    def switches(self, folder: "Path") -> "Iterable[VellumError]":
        """The settings, at any level, that turn the hooks off when it is started in this folder."""
        return ()

    def leaks(self, root: "Path", folder: "Path") -> "Iterable[VellumError]":
        """What it would show a reader besides the packet, when it is started in this folder."""
        return ()

    command: str
    """The shell command that its settings give it to run, which runs the shim."""

    def environment(self, root: str) -> Mapping[str, str]:
        """The variables that it sets for that command."""
        return {}

    @abstractmethod
    def test_event(self, kind: type[Event], subject: str, root: str) -> object:
        """Makes the payload for a test event. Returns None if the host has no such tool.

        `subject` is the file of an `AboutToRead` or `AboutToWrite`, or the command of an
        `AboutToRun`.
        """

    @abstractmethod
    def verdict_in(self, answer: Answer) -> Verdict | None:
        """Whether it would take this for a pass, a refusal or a question. None for all else."""
