"""Turns decisions into the answers that Gemini CLI expects, and reads them back.

Every answer exits 0. It takes any other code for a hook that has failed, and says so.
"""

import json

from vellum.agents.decisions import SIGNATURE, Decision, Verdict
from vellum.agents.hosts.host import Answer
from vellum.agents.hosts.payload import Fields


def render(decision: Decision, event_name: str) -> Answer:
    """The decision as Gemini CLI expects it."""
    verdict = decision.verdict
    if verdict is Verdict.SEND_BACK and event_name == "AfterTool":
        verdict = Verdict.TELL  # A denial would hide what the tool printed.
    notices = list(decision.notices)
    output: dict[str, object] = {}
    match verdict:
        case Verdict.REFUSE | Verdict.ASK:
            output = {"decision": "deny", "reason": decision.text}
            notices.append(decision.text)  # Its screen shows nothing of a call that is denied.
        case Verdict.SEND_BACK:
            output = {"decision": "deny", "reason": decision.text}
        case Verdict.TELL:
            facts = {"hookEventName": event_name, "additionalContext": decision.text}
            output = {"hookSpecificOutput": facts}
        case Verdict.WARN:
            notices.append(decision.text)
    if notices:
        output["systemMessage"] = "\n".join(notices)
    return Answer(f"{json.dumps(output)}\n" if output else "")


def verdict_in(answer: Answer) -> Verdict | None:
    """Whether it would take this for a pass or a refusal. None for all else."""
    if answer.code != 0:
        return None
    if not answer.out:
        return Verdict.PASS
    try:
        output = Fields(json.loads(answer.out))
    except ValueError:
        return None
    is_refusal = output.text("decision") == "deny" and output.text("reason").startswith(SIGNATURE)
    return Verdict.REFUSE if is_refusal else None
