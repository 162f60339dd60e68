"""The three critics."""

from vellum.desks.plan.layout import DESK, EVIDENCE, HANDOFFS, PHASE, PLANS
from vellum.review.rounds.kind import WorkKind
from vellum.review.rounds.roles import ReceiptForm, Role
from vellum.review.rounds.runs import Stage

PANEL = "panel"

_FORM = ReceiptForm(
    ("tasks", "steps", "files"),
    "From its very first line, the eight header lines of your prompt, exactly as they are given;\n"
    "   then, with no blank line, a line that reads `CHECKS:`.",
)
_RESPONSES = """\
If the plan has a section of Critic Responses, weigh what it says, but hold to your own reading."""


def _critic(name: str, purpose: str, task: str, *questions: str) -> Role:
    checks = {f"C{n}": question for n, question in enumerate(questions, 1)}
    instructions = _FORM.instructions(f"{task}\n{_RESPONSES}", checks)
    return Role(f"{name}-critic", PANEL, EVIDENCE, purpose, instructions, checks)


ROLES = {
    role.name: role
    for role in (
        _critic(
            "feasibility",
            "Judges whether each step of a plan can be done in this codebase.",
            "You judge a plan as the engineer who must carry it out tomorrow, with nobody to ask. "
            "Open the files that it names if you can, and say so where you could not.",
            "Do the files, functions and settings that the steps rely on exist as described?",
            "Are the libraries and tools at hand, and can they do what is asked of them?",
            "Can each step be done as written, with no decision left to whoever does it?",
            "Would the commands run here, and give the results that the plan expects?",
            "Is each task small enough to finish and check by itself?",
            "Does the approach fit the way this codebase is built?",
        ),
        _critic(
            "integration",
            "Judges a plan's ordering, interfaces and shared state.",
            "You judge whether a plan's tasks make one working whole. Suppose that each is done by "
            "someone who reads no other, and that any two without a dependency run at once.",
            "Does each task depend on every task whose work it needs?",
            "Do names, signatures and formats agree between the tasks that make and use them?",
            "Can tasks that run side by side do so without sharing a file or any other state?",
            "Does each task's list of files hold every file that its steps touch?",
            "Are the existing callers and stored data of whatever changes accounted for?",
            "Does the Final Verification exercise the parts together?",
        ),
        _critic(
            "coverage",
            "Judges whether a plan meets the request, with criteria that can be decided.",
            "You judge a plan for the person who asked for it. List what their request asks, in "
            "their own words, before you read the plan.",
            "Is every part of the request met by some task?",
            "Does the plan keep to the request, and say what it leaves out?",
            "Can every acceptance criterion be decided, yes or no, without an opinion?",
            "Would each task's criteria fail if its goal were not met?",
            "Are the errors and edge cases that the request implies named and handled?",
            "Does passing the Verification Strategy prove what the plan says that it proves?",
        ),
    )
}

STAGES = (
    Stage(
        PANEL, tuple(ROLES), title="All three critics approve (round {round})", state_key="critics"
    ),
)

KIND = WorkKind(
    desk=DESK,
    noun="plan",
    phase=PHASE,
    home=PLANS,
    evidence=EVIDENCE,
    roles=ROLES,
    stages=STAGES,
    review="vellum.desks.plan.plan_review:PlanReview",
    handoffs=HANDOFFS,
    claims=("status", "critics.approved"),
)
