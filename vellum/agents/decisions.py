"""What the hooks decide, in terms that are the same for every host. Every tool call loads this."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto


class Verdict(Enum):
    """What a hook asks the host to do about an event."""

    PASS = auto()
    """Let it happen, and say nothing to the agent."""
    ALLOW = auto()
    """Let it happen without the host's own question. Only for an origin that `takes_leave`."""
    REFUSE = auto()
    """Stop the tool, and tell the agent why."""
    ASK = auto()
    """Hold the tool until the person allows it."""
    TELL = auto()
    """Give the agent some facts."""
    SEND_BACK = auto()
    """After a tool has run, or at a stop: the agent must attend to this before it goes on."""
    WARN = auto()
    """Let it happen, and tell the person that it was not checked."""


class Decision:
    """A hook's verdict on one event, with the words for the agent and for the person."""

    def __init__(
        self,
        verdict: Verdict,
        text: str = "",
        notices: Sequence[str] = (),
        new_input: Mapping[str, object] | None = None,
    ) -> None:
        self.verdict = verdict
        self.text = text
        """The reason, question, facts or warning that goes with the verdict."""
        self.notices = notices
        """Messages for the person, whatever the verdict."""
        self.new_input = new_input
        """What the tool is to be given, in place of what the agent gave it."""

    def with_input(self, new_input: Mapping[str, object] | None) -> "Decision":
        return Decision(self.verdict, self.text, self.notices, new_input)

    def with_text(self, text: str) -> "Decision":
        return Decision(self.verdict, text, self.notices, self.new_input)

    def also_telling(self, notice: str) -> "Decision":
        """The same decision, with a message for the person put before any that it has."""
        if not notice:
            return self
        return Decision(self.verdict, self.text, [notice, *self.notices], self.new_input)

    def signed(self, longest: int) -> "Decision":
        """The same decision, with each text cut to this length and marked as vellum's."""

        def sign(text: str) -> str:
            cut = text if len(text) < longest else f"{text[:longest]}…"
            return f"{SIGNATURE}{cut}"

        text = sign(self.text) if self.text else ""
        return Decision(self.verdict, text, [sign(each) for each in self.notices], self.new_input)


SIGNATURE = "vellum: "
PASS = Decision(Verdict.PASS)


def refuse(reason: str) -> Decision:
    return Decision(Verdict.REFUSE, reason)


def ask_person(question: str) -> Decision:
    return Decision(Verdict.ASK, question)


def tell_agent(facts: str) -> Decision:
    """Gives the agent these facts, or passes if there are none."""
    return Decision(Verdict.TELL, facts) if facts else PASS


def tell_person(notice: str) -> Decision:
    """Passes, and shows the person this notice if there is one."""
    return PASS.also_telling(notice)


def send_back(reason: str) -> Decision:
    return Decision(Verdict.SEND_BACK, reason)


def warn(warning: str) -> Decision:
    return Decision(Verdict.WARN, warning)
