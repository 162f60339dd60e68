"""The contract lint."""

import re

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.patterns import regex
from vellum.core.wording import shortened
from vellum.desks.team.contract import DECISION_LISTS, DIRECT, MACHINERY, Contract
from vellum.desks.team.layout import DESK
from vellum.desks.team.rules.faults import Faults, fault_at

_FILLER = frozenset(("is", "are", "the", "a", "an", "be", "been"))
_NOT_WORDS = regex(
    r"""
      (?<!\w)'[^']*' | "[^"]*" | `[^`]*` | “[^“”]*” | ‘[^‘’]*’   # Anything in quotes.
    | (?<!\S) (?=\S*? (?:[/\\] | \w\.\w)) \S+                    # A path: docs/todo, todo.md
    """,
    re.VERBOSE,
)
_GREP = regex(
    r"""
    \b (?:[ef]?grep|rg) \s .*?                   # grep -r TODO src
    (?= [;|,\n—] | && | \b(?:then|and)\b | $ )   # up to the next command or clause
    """,
    re.VERBOSE,
)
_BY_A_PERSON = regex(
    r"""
    (?<![\w-])   # Whole words only: "check it by hand", but not "todo-list".
    (?: tbd | todo | manual(?:ly)? | eyeball | seems
      | by\s+hand | looks\s+good | ask\s+the\s+user | user\s+confirms
    )
    (?![\w-])
    """,
    re.IGNORECASE | re.VERBOSE,
)


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold()))


@rule("contract.schema", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def schema(contract: Contract) -> Faults:
    """A contract is not valid YAML, a field has the wrong type, or the statement is blank.

    It needs `contract: 1`, `problem.statement`, `done_when`, `lead_decides` and `user_decides`.
    """
    yield from contract.source.faults


@rule("contract.done-when", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def done_when(contract: Contract) -> Faults:
    """A contract's `done_when` is empty, or an entry is prose or has a blank field.

    Write each entry as a `signal`, which is what will be true, and the `check` that shows it.
    """
    fix = "Write `- {signal: what will be true, check: the step that shows it}`."
    if not contract.conditions:
        yield Fault("", contract.top["done_when"].at, "Nothing says when the work is done.", fix)
    for index, (node, signal, check) in enumerate(contract.conditions):
        if not isinstance(node.value, dict):
            yield Fault(str(index), node.at, "This entry is prose, which nothing can check.", fix)
        elif not (signal and check):
            blank = "check" if signal else "signal"
            yield Fault(str(index), node[blank].at, f"This entry has no `{blank}`.", fix)


@rule("contract.restates", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def restates(contract: Contract) -> Faults:
    """A check has the same words as its signal, apart from case and is, are, the, a, an, be, been.

    Name the command or the observation that shows the signal to be true.
    """
    for index, (_, signal, check) in enumerate(contract.conditions):
        if signal and check and _words(signal) - _FILLER == _words(check) - _FILLER:
            issue = f"The check only repeats its signal, “{shortened(signal)}”."
            yield Fault(str(index), check.at, issue, "Say what to run, and what it must give.")


@rule("contract.human-check", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def human_check(contract: Contract) -> Faults:
    """A check is unwritten or needs a person: it says tbd, todo, manual(ly), eyeball, seems, by
    hand, looks good, ask the user or user confirms.

    Quotes, paths and grep commands do not count. Name a step that an agent can take alone, or
    move the matter to `open_items` or `user_decides`.
    """
    for index, (_, _, check) in enumerate(contract.conditions):
        own_words = _GREP.sub(" ", _NOT_WORDS.sub(" _ ", check))
        if found := _BY_A_PERSON.search(own_words):
            issue = f"The check says “{found[0]}”, so an agent cannot run it alone."
            fix = "Name a command, or move this to `open_items`."
            yield Fault(str(index), check.at, issue, fix)


@rule("contract.decisions", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def decisions(contract: Contract) -> Faults:
    """`lead_decides` or `user_decides` is absent, or a decision is in both.

    The lead stops for the user's decisions and for no others. Either list may be empty.
    """
    for name in DECISION_LISTS:
        if name not in contract.top:
            fix = f"Add it; `{name}: []` says that there are none."
            yield Fault(name, contract.top.at, f"`{name}` is missing.", fix)
    leads = {tuple(re.findall(r"\w+", each.casefold())) for each in contract.lead_decides}
    for each in contract.user_decides:
        if tuple(re.findall(r"\w+", each.casefold())) in leads:
            issue = f"Both the lead and the user decide “{shortened(each)}”."
            yield fault_at(each, issue, "Keep it in one list.")


@rule("contract.route", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def route(contract: Contract) -> Faults:
    """A contract's `route` is neither `direct-execution` nor `machinery`.

    Machinery is for a check that no tool backs yet, for unattended or multi-session work, and for
    real fan-out. Anything else is done directly, with no design.
    """
    if contract.route not in (DIRECT, MACHINERY):
        issue = f"“{shortened(contract.route)}” is not a route."
        yield fault_at(contract.route, issue, f"Use {DIRECT} or {MACHINERY}.")


@rule("contract.steps", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def steps(contract: Contract) -> Faults:
    """A contract has a `steps`, `plan` or `milestones` key.

    A contract says where the work ends, and a path that is written into it goes stale. Put the
    path in the design, or sketch it under `tasks`.
    """
    for name in ("steps", "plan", "milestones"):
        if name in contract.top:
            issue = f"`{name}` fixes a path, where a contract gives only the end."
            yield Fault(name, contract.top[name].at, issue, "Move it to the design.")


@rule("contract.open-items", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def open_items(contract: Contract) -> Faults:
    """A contract has open items.

    Nothing checks them. Turn each into a `done_when` entry once it can be checked, or drop it.
    """
    for index, item in enumerate(contract.open_items):
        said = f": “{shortened(item.value)}”" if isinstance(item.value, str) else "."
        fix = "Make it a `done_when` entry once it can be checked."
        yield Fault(str(index), item.at, f"This is still open{said}", fix)


ALL = (schema, done_when, restates, human_check, decisions, route, steps, open_items)
