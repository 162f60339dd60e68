"""The bar that a skill gap must clear before it becomes a draft."""

import re

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import did_you_mean, listed
from vellum.desks.team import commands
from vellum.desks.team.design import LEAD, TeamDesign
from vellum.desks.team.layout import DESK
from vellum.desks.team.rules.faults import Faults, fault_at

KINDS = ("verification", "domain-procedure", "role-capability")


@rule("gap.fields", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def fields(design: TeamDesign) -> Faults:
    """A skill gap's name, purpose, trigger or acceptance is blank, or its kind is not
    verification, domain-procedure or role-capability."""
    for index, gap in enumerate(design.gaps):
        name = gap.name or str(index)
        for key in ("name", "purpose", "trigger", "acceptance"):
            said = getattr(gap, key)
            if not said:
                yield Fault(f"{name}.{key}", said.at, f"This gap has no `{key}`.", "Write one.")
        if gap.kind not in KINDS:
            issue = f"“{gap.kind}” is not a kind of gap." if gap.kind else "This gap has no `kind`."
            yield Fault(f"{name}.kind", gap.kind.at, issue, f"Use {listed(KINDS, 'or')}.")


@rule("gap.one-capability", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def one_capability(design: TeamDesign) -> Faults:
    """A skill gap's name or trigger holds a task's id.

    A skill outlives the work that needed it. Name the capability, not the occasion.
    """
    for gap in design.gaps:
        for said in (gap.name, gap.trigger):
            words = [f"-{word}-" for word in re.findall(r"[\w-]+", said.lower())]
            tied = (task for task in design.tasks if any(f"-{task.id}-" in w for w in words))
            if task := next(tied, None):
                issue = f"The gap {gap.name} is tied to the task {task.id}."
                yield Fault(gap.name, said.at, issue, "Word it for any task that needs it.")


@rule("gap.trigger", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def trigger(design: TeamDesign) -> Faults:
    """A skill gap's trigger does not start with “Use when”.

    It becomes the skill's description, by which an agent decides to load it.
    """
    for gap in design.gaps:
        if gap.trigger and not re.match(r"(?i)use\s+when", gap.trigger):
            issue = f"The trigger of {gap.name} does not say when to use it."
            yield Fault(gap.name, gap.trigger.at, issue, "Start it with “Use when”.")


@rule("gap.acceptance", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def acceptance(design: TeamDesign) -> Faults:
    """A skill gap's acceptance is not a command, or is one that cannot fail, such as `true`.

    It must exit 0 before the skill is promoted. `team.gate-prose` says what counts as a command.
    """
    for gap in design.gaps:
        if not gap.acceptance:
            continue
        fix = "Give a command that exits 0 only when the skill works."
        if not commands.is_runnable(gap.acceptance, design.tools):
            issue = f"The acceptance of {gap.name} is not a command."
            yield Fault(gap.name, gap.acceptance.at, issue, fix)
        elif commands.cannot_fail(gap.acceptance):
            issue = f"The acceptance of {gap.name} cannot fail."
            yield Fault(gap.name, gap.acceptance.at, issue, fix)


@rule("gap.anchor", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def anchor(design: TeamDesign) -> Faults:
    """A skill gap's `backing` is no gate, role or milestone of the design, or one of its
    consumers is not `lead`, a teammate or a profile."""
    names = {LEAD, *(member.name for member in design.members)}
    names |= {f"{design.name}-{name}" for name in names}
    anchors = {*design.gates, *names, *(role for each in design.members for role in each.roles)}
    for gap in design.gaps:
        if gap.backing not in anchors:
            said = f"backs {gap.backing}, which is not in the design"
            issue = f"The gap {gap.name} {said if gap.backing else 'has no `backing`'}."
            fix = f"{did_you_mean(gap.backing, anchors)}Name a gate, role or milestone."
            yield Fault(gap.name, gap.backing.at, issue, fix)
        for consumer in gap.consumers:
            if consumer not in names:
                issue = f"{consumer} is to use {gap.name}, but is not in the design."
                fix = f"{did_you_mean(consumer, names)}Name `lead`, a teammate or a profile."
                yield fault_at(consumer, issue, fix)


@rule("gap.discovery", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def discovery(design: TeamDesign) -> Faults:
    """A skill gap is in the reuse bucket, so it exists; or it adapts an asset and does not cite
    that under `adapted_from`."""
    reused = {each.name for each in design.reused}
    originals = {each.adapt_into: each.name for each in design.adapted}
    for gap in design.gaps:
        if not gap.name:
            continue
        if gap.name in reused:
            yield fault_at(gap.name, f"{gap.name} exists, and is to be reused.", "Delete the gap.")
        elif gap.name in originals and not gap.adapted_from:
            issue = f"{gap.name} adapts {originals[gap.name]} and does not say so."
            yield fault_at(gap.name, issue, f"Add `adapted_from: {originals[gap.name]}`.")


ALL = (fields, one_capability, trigger, acceptance, anchor, discovery)
