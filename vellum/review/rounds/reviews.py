"""Finds the roles' reviews that a command or a subagent means, and sets them going."""

import re
from itertools import chain
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.settings import Reader
from vellum.core.storage.files import Files
from vellum.core.wording import did_you_mean, listed
from vellum.review.launch import with_packet
from vellum.review.panel import Panel
from vellum.review.people import record_person
from vellum.review.protocol import Shown
from vellum.review.rounds.lookup import all_of, working_on
from vellum.review.rounds.prompts import opening
from vellum.review.rounds.receipts import without_sign_off
from vellum.review.rounds.reviewer import Reviewer
from vellum.review.rounds.role_review import RoleReview, role_review
from vellum.review.rounds.work import Work
from vellum.review.runner import Supervision


def _require_role(kind: type[Work], name: str) -> None:
    if name not in kind.KIND.roles:
        fix = f"{did_you_mean(name, kind.KIND.roles)}The roles are {listed(kind.KIND.roles)}."
        raise VellumError(f"There is no role {name}.", fix)


def run_stage(
    kind: type[Work],
    root: Path,
    stage: str,
    reader: Reader,
    supervision: Supervision,
    wanted: str | None = None,
) -> Outcome:
    """Runs the stage's due roles side by side, after its leading role if it has one."""
    panel = Panel(reader, supervision)
    declared = next(each for each in kind.KIND.stages if each.name == stage)
    turns = [declared.roles[:1], declared.roles] if declared.is_led else [declared.roles]
    for roles in turns:
        with working_on(kind, root, wanted) as (change, work):
            work.require_live()
            wanted = work.run.stream
            for role in roles:
                if not work.reviewers[role].holds:
                    panel.add(change, role_review(work, role))
        panel.run()
    if not panel.has_filed:
        return Outcome(f"The {stage} has passed already. {work.next_step}")
    return panel.outcome()


def record_review(
    kind: type[Work], root: Path, role: str, reader: str, sent: Shown, wanted: str | None = None
) -> Outcome:
    """Records a named person's review of the work as it is sealed now."""
    _require_role(kind, role)
    answers = sent._replace(text=without_sign_off(sent.text))
    with working_on(kind, root, wanted) as (change, work):
        review = role_review(work, role)
        done = record_person(change, review, reader, answers)
    return review.outcome([done], change.written)


def prompt_for(
    kind: type[Work], root: Path, role: str, wanted: str | None = None
) -> tuple[Reviewer, str]:
    """Makes a subagent's prompt. The hooks journal the dispatch when that subagent starts."""
    _require_role(kind, role)
    with working_on(kind, root, wanted) as (change, work):
        review = role_review(work, role)
        return review.reviewer, with_packet(review, review.prompt_before_dispatch(change))


def review_for(kind: type[Work], root: Path, agent_type: str, prompt: str) -> RoleReview | None:
    """The review that a subagent is being started for, if it plays a role."""
    prompt = prompt.replace("\\", "/")
    # Any subagent may be told of a receipt, so only a role's type or its prompt makes a reviewer.
    prompted_roles = (name for name in kind.KIND.roles if opening(name) in " ".join(prompt.split()))
    role = agent_type if agent_type in kind.KIND.roles else next(prompted_roles, None)
    if role is None:
        return None
    works = all_of(kind, Files(root))
    by_id = (w for w in works if w.run.id and w.run.id in prompt)
    named = (w for w in works if w.target and re.search(rf"{re.escape(w.target)}(?![\w-])", prompt))
    work = next(chain(by_id, named, works), None)
    if work is None:
        fix = f"Open one with `vellum {kind.KIND.desk} start NAME --request TEXT`."
        raise VellumError(f"There is no {kind.KIND.noun} for the {role} to work on.", fix)
    return role_review(work, role)
