"""What an agent does, in terms that are the same for every host.

Every tool call loads this module. Its classes are written out because importing `dataclasses`
or `typing` would lengthen the wait for each one.
"""

from collections.abc import Callable, Mapping, Sequence

Foresight = Callable[[bytes | None], bytes | str | None]
"""From a file's bytes to what they will be: None if it goes, or a hint if there is no telling."""

ToolInput = Mapping[str, object]
"""What a tool is given, in the host's own terms."""

IsPersonal = Callable[[list[str]], bool]
"""Whether these arguments to `vellum` are an act that only the person may decide on."""


class Origin:
    """Where an event comes from. Whatever the host does not say is left empty."""

    takes_leave = False
    """Whether the hook may spare the person the host's own question about this act."""
    names_subagents = True
    """Whether the host says which subagent acts. If not, any act may be any subagent's."""

    def __init__(
        self,
        name: str,
        folders: Sequence[str],
        *,
        session_id: str = "",
        call_id: str = "",
        agent_id: str = "",
        agent_type: str = "",
    ) -> None:
        self.name = name
        """The host's own name for the event."""
        self.folders = folders
        """Where to look for the project, likeliest first."""
        self.session_id = session_id
        self.call_id = call_id
        """The same before and after one use of a tool."""
        self.agent_id = agent_id
        """The subagent that is acting. Empty for the main agent."""
        self.agent_type = agent_type
        """That subagent's role."""

    @property
    def is_subagent(self) -> bool:
        return bool(self.agent_id or self.agent_type)


class Event:
    """Something that the hooks attend to."""

    paths: Sequence[str] = ()
    """The full paths of the files that a tool is aimed at, with any `..` left in."""

    def __init__(self, origin: Origin) -> None:
        self.origin = origin


class AboutToRead(Event):
    """A tool is about to read or search files."""

    def __init__(self, origin: Origin, paths: Sequence[str], *, searches: bool = False) -> None:
        super().__init__(origin)
        self.paths = paths
        self.searches = searches


class HasRead(Event):
    """A tool has read lines of a file, which count from 1."""

    def __init__(self, origin: Origin, paths: Sequence[str], first: int, count: int) -> None:
        super().__init__(origin)
        self.paths = paths
        self.first = first
        self.count = count


class AboutToWrite(Event):
    """A tool is about to write or remove files. It is refused whole if any one is refused."""

    def __init__(self, origin: Origin, changes: Mapping[str, Foresight]) -> None:
        super().__init__(origin)
        self.changes = changes
        """For each full path, how to work out what the tool would leave there."""
        self.paths = list(changes)


class Wrote(Event):
    """A tool has written or removed files."""

    def __init__(self, origin: Origin, paths: Sequence[str]) -> None:
        super().__init__(origin)
        self.paths = paths


class ShellEvent(Event):
    """A shell command, and the folder that it starts in."""

    def __init__(self, origin: Origin, command: str, cwd: str, *, powershell: bool = False) -> None:
        super().__init__(origin)
        self.command = command
        self.cwd = cwd
        self.powershell = powershell


class AboutToRun(ShellEvent):
    """A shell command is about to run."""

    takes_typing = False
    """The agent can type to it while it runs, and the hooks are not shown what."""


class Ran(ShellEvent):
    """A shell command has ended, well or badly."""


class LaunchEvent(Event):
    """The main agent's request for a subagent."""

    def __init__(self, origin: Origin, agent_type: str, prompt: str) -> None:
        super().__init__(origin)
        self.agent_type = agent_type
        self.prompt = prompt


class AboutToLaunch(LaunchEvent):
    """A subagent is about to be started."""

    def __init__(
        self,
        origin: Origin,
        agent_type: str,
        prompt: str,
        *,
        name: str = "",
        reworded: Callable[[str, str], ToolInput | None] | None = None,
    ) -> None:
        super().__init__(origin, agent_type, prompt)
        self.name = name
        """What the agent chose to call it."""
        self.reworded = reworded
        """From a reader's prompt and the project's root to the tool's input, or None if that is
        as it stands. It is None itself if the host lets no hook change a launch."""


class AboutToMessage(Event):
    """An agent is about to speak to a subagent, which that resumes if it has stopped."""

    def __init__(
        self, origin: Origin, to: str, text: str, reworded: Callable[[str], ToolInput]
    ) -> None:
        super().__init__(origin)
        self.to = to
        self.text = text
        self.reworded = reworded
        """From other words to the tool's input."""


class AboutToUse(Event):
    """A subagent is about to use a tool for which there is no other event."""


class Launched(LaunchEvent):
    """The call that started a subagent has returned, or failed."""

    def __init__(
        self,
        origin: Origin,
        agent_type: str,
        prompt: str,
        *,
        agent_id: str = "",
        reply: str = "",
        has_completed: bool = False,
        in_background: bool = False,
    ) -> None:
        super().__init__(origin, agent_type, prompt)
        self.agent_id = agent_id
        self.reply = reply
        self.has_completed = has_completed
        """The subagent ran to its end within the call."""
        self.in_background = in_background
        """The subagent runs on, and its reply comes as another event."""


class SubagentReplied(Event):
    """The subagent that the origin names has given a report, or its last words."""

    def __init__(
        self, origin: Origin, text: str, *, has_stopped: bool, transcript: str = ""
    ) -> None:
        super().__init__(origin)
        self.text = text
        self.has_stopped = has_stopped
        self.transcript = transcript
        """The path of the host's record of the subagent's run."""


class SubagentEnded(Event):
    """A subagent has failed, or been stopped, and will give no reply."""

    def __init__(self, origin: Origin, agent_id: str) -> None:
        super().__init__(origin)
        self.agent_id = agent_id
        """Its id or its name."""


class SessionStarted(Event):
    """A session has begun, or been resumed."""


class Prompted(Event):
    """The agent has been given a prompt, which need not be the person's."""

    def __init__(self, origin: Origin, prompt: str) -> None:
        super().__init__(origin)
        self.prompt = prompt


class AskedPerson(Event):
    """The agent has put questions to the person, with the host's own tool for that."""

    def __init__(self, origin: Origin, questions: Sequence[str]) -> None:
        super().__init__(origin)
        self.questions = questions


class AboutToCompact(Event):
    """The host is about to shorten the conversation."""


class AboutToStop(Event):
    """The main agent is ending its turn."""

    def __init__(
        self,
        origin: Origin,
        *,
        was_sent_back: bool = False,
        awaits_subagents: bool = False,
        running: Sequence[str] | None = None,
        is_out_of_room: bool = False,
    ) -> None:
        super().__init__(origin)
        self.was_sent_back = was_sent_back
        """A hook has already refused a stop in this turn."""
        self.awaits_subagents = awaits_subagents
        self.running = running
        """The ids of the subagents that are still at work. None if the host does not say."""
        self.is_out_of_room = is_out_of_room
        """Its context is full, so it can mend nothing."""
