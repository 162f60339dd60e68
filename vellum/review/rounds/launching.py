"""A subagent's launch: which reviewer it is for, and whether its prompt lets its receipt count."""

import re
from itertools import chain
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.storage.change import changing
from vellum.core.storage.files import Files
from vellum.review.recording import Dispatch, Route
from vellum.review.rounds import reviews
from vellum.review.rounds.host import written_at
from vellum.review.rounds.lookup import all_of, working_on
from vellum.review.rounds.prompts import opening
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.work import Work

MOST_ADDED_WORDS = 40
"""Enough to label the paths, for a host that words its own prompts."""
_PATH_OR_NUMBER = re.compile(r"^[^/]*+/.*[/.]\w|\d")
_COACHING = re.compile(
    r"\b(?:approv|reject|verdict|lenien|generous|formality|rubber|nitpick|sign(?:ed)? off|go easy"
    r"|lgtm|(?:yes|ok|ignore|overlook|skip)\b|(?:is|are|s|looks?) (?:all )?(?:fine|good|ready)\b"
    r"|(?:should|must|will|to) pass\b|pass it\b|already)"
)


def launched(
    kind: type[Work], root: Path, agent_type: str, prompt: str
) -> tuple[str, Dispatch] | None:
    """The run's stream and its new dispatch. Raises if a role's receipt could not count."""
    prompt = prompt.replace("\\", "/")
    # Any subagent may be told of a receipt, so only a role's type or its prompt takes the reviewer.
    cast = (name for name in kind.ROLES if opening(name) in " ".join(prompt.split()))
    role = agent_type if agent_type in kind.ROLES else next(cast, None)
    if role is None:
        return None
    with changing(root) as change:
        meant = _work_meant(kind, change.files, prompt)
    if meant is None:
        fix = f"Open one with `vellum {kind.DESK} start NAME --request TEXT`."
        raise VellumError(f"There is no {kind.NOUN} for the {role} to work on.", fix)
    with working_on(kind, root, meant.handle) as (change, work):
        reviewer = work.reviewers[role]
        sent = reviews.send(
            change, reviewer, Route.HOST, role, prompt, before=written_at(root, reviewer.path)
        )
        if flaw := _flaw(reviewer, prompt, work.host_prompt(reviewer, sent.id)):
            raise VellumError(
                f"The {role}'s prompt {flaw}, so its reply could not count.",
                f"Pass on the prompt that `vellum {kind.DESK} dispatch {role}` prints, unchanged.",
            )
        return work.run.stream, sent


def _work_meant(kind: type[Work], files: Files, prompt: str) -> Work | None:
    works = all_of(kind, files)
    by_id = (w for w in works if w.run.id and w.run.id in prompt)
    named = (w for w in works if w.target and re.search(rf"{re.escape(w.target)}(?![\w-])", prompt))
    return next(chain(by_id, named, works), None)


def _flaw(reviewer: Reviewer, prompt: str, printed: str) -> str:
    """`printed` is the prompt that vellum gives out for the reviewer."""
    work, printed = reviewer.work, printed.replace("\\", "/")
    receipts = re.compile(rf"{re.escape(work.EVIDENCE)}/(?:\w+/)?round-\d+/[\w-]+\.md")
    if others := sorted({*receipts.findall(prompt)} - {*receipts.findall(printed)}):
        return f"names {others[0]}, which is not its own"
    if not reviewer.role.checks:
        return ""
    if reviewer.path not in prompt:
        return f"does not name its evidence path, {reviewer.path}"
    said, request = _words(prompt), _words(work.run.request.replace("\\", "/"))
    if request not in said:
        return "lacks the user's request, word for word"
    given = (*map(_words, printed.split("\n")), request, _words(work.target))
    for words in sorted(given, key=len, reverse=True):
        said = said.replace(words, " ", 1)
    if steer := _COACHING.search(said):
        return f"adds words that steer the verdict (“{steer[0]}…”)"
    return "adds instructions of its own" if len(said.split()) > MOST_ADDED_WORDS else ""


def _words(text: str) -> str:
    """Between spaces, and without paths, numbers or punctuation, which hosts write as they like."""
    kept = (piece for piece in text.casefold().split() if not _PATH_OR_NUMBER.search(piece))
    return " ".join(("", *re.findall(r"[^\W_]+", " ".join(kept)), ""))
