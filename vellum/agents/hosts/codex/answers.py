"""Turns decisions into the answers that Codex expects, and reads them back."""

import json

from vellum.agents.decisions import SIGNATURE, Decision, Verdict
from vellum.agents.hosts.host import REFUSED, Answer, refusal

_TAKE_FACTS = ("PreToolUse", "PostToolUse", "SessionStart", "UserPromptSubmit")


def render(decision: Decision, event_name: str) -> Answer:
    """The decision as Codex expects it."""
    text = decision.text
    notices = list(decision.notices)
    output: dict[str, object] = {}
    match decision.verdict:
        # Codex runs the tool if it is told to ask, or if it dislikes any field of a JSON answer.
        case Verdict.REFUSE | Verdict.ASK:
            return refusal(decision)
        case Verdict.TELL:
            output = _facts(event_name, text)
        case Verdict.SEND_BACK:
            output = {"decision": "block", "reason": text}
        case Verdict.WARN:
            notices.append(text)
            if event_name in _TAKE_FACTS:  # `codex exec` shows the person no notice.
                output = _facts(event_name, f"{text} Tell the author.")
    if notices:
        output["systemMessage"] = "\n".join(notices)
    return Answer(f"{json.dumps(output)}\n" if output else "")


def _facts(event_name: str, text: str) -> dict[str, object]:
    return {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": text}}


def verdict_in(answer: Answer) -> Verdict | None:
    """Whether it would take this for a pass or a refusal. None for all else."""
    if answer.code == REFUSED and answer.error.startswith(SIGNATURE):
        return Verdict.REFUSE
    if answer.code == 0 and not answer.out:
        return Verdict.PASS
    return None
