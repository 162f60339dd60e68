"""Turns decisions into the answers that Claude Code expects, and reads them back."""

import json

from vellum.agents.decisions import SIGNATURE, Decision, Verdict
from vellum.agents.hosts.host import REFUSED, Answer


def render(decision: Decision, event_name: str) -> Answer:
    """The decision as Claude Code expects it."""
    text = decision.text
    notices = list(decision.notices)
    output: dict[str, object] = {}
    specific: dict[str, object] = {}
    error = ""
    code = 0
    match decision.verdict:
        case Verdict.REFUSE:
            # Given the exit code alone, it shows the hook's whole command before the reason.
            specific = {"permissionDecision": "deny", "permissionDecisionReason": text}
            error = f"{text}\n"
            code = REFUSED
        case Verdict.ALLOW:
            specific = {"permissionDecision": "allow"}
        case Verdict.ASK:
            specific = {"permissionDecision": "ask", "permissionDecisionReason": text}
        case Verdict.TELL:
            specific = {"additionalContext": text}
        case Verdict.SEND_BACK:
            # Added context would show no error, but a client that ignored it would let it stop.
            output = {"decision": "block", "reason": text}
        case Verdict.WARN:
            error = f"{text}\n"
            notices.append(text)
    if decision.new_input is not None:
        specific["updatedInput"] = decision.new_input
    if specific:
        output["hookSpecificOutput"] = {"hookEventName": event_name, **specific}
    if notices:
        output["systemMessage"] = "\n".join(notices)
    return Answer(f"{json.dumps(output)}\n" if output else "", error, code)


def verdict_in(answer: Answer) -> Verdict | None:
    """Whether it would take this for a pass, a refusal or a question. None for all else."""
    if answer.code == REFUSED and answer.error.startswith(SIGNATURE):
        return Verdict.REFUSE
    if answer.code == 0 and '"permissionDecision": "ask"' in answer.out:
        return Verdict.ASK
    if answer.code == 0 and not answer.out:
        return Verdict.PASS
    return None
