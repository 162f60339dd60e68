"""What a plan must say, and must not, anywhere in its text."""

import re
from collections.abc import Iterator, Sequence

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.sections import MarkdownLine
from vellum.desks.plan.layout import DESK
from vellum.desks.plan.outline import CODE, PlanText

DESIGN_INPUTS = ("tokens.json", "design-spec.md")

_BLOCKER = Severity.BLOCKER
_PLACEHOLDER = re.compile(r"(?<![^\W_])(?:TBD|TODO|(?i:tbd|implement\s+later))(?![^\W_])")
_VAGUE = re.compile(
    r"\b(?:works\s+correctly|handle\s+edge\s+cases|similar\s+to\s+Task\s+[0-9]+)\b", re.IGNORECASE
)


def _phrases(plan: PlanText, pattern: re.Pattern[str]) -> Iterator[tuple[MarkdownLine, str, bool]]:
    """Each line with a match, which may wrap, the match, and whether it is only in code."""
    lines: Sequence[MarkdownLine] = plan.lines
    for line, following in zip(lines, (*lines[1:], MarkdownLine(0, "")), strict=True):
        if line.number in plan.responses:
            continue
        prose = "" if line.fenced else CODE.sub("`", line.text)
        for text, is_code in ((prose, False), (line.text, True)):
            found = pattern.search(f"{text}\n{following.text}")
            if found and found.start() < len(text):
                yield line, " ".join(found[0].split()), is_code
                break


@rule("plan.placeholder", DESK, _BLOCKER, dismissible=False)
def plan_placeholder(plan: PlanText) -> Iterator[Fault]:
    """The plan says `TBD`, `TODO` or "implement later".

    Whoever carries it out would have to make that decision alone. In code it is only a warning,
    and `## Critic Responses` is exempt.
    """
    for line, word, is_code in _phrases(plan, _PLACEHOLDER):
        issue = f"“{word}” leaves something undecided."
        key = f"plan.placeholder:{line.number}"
        fault = Fault(key, plan.at(line), issue, "Decide it, and write that down.")
        yield fault._replace(severity=Severity.WARNING if is_code else None)


@rule("plan.vague", DESK, Severity.WARNING, dismissible=False)
def plan_vague(plan: PlanText) -> Iterator[Fault]:
    """The plan says "works correctly", "handle edge cases" or "similar to Task N"."""
    for line, words, is_code in _phrases(plan, _VAGUE):
        if not is_code:
            issue = f"“{words}” cannot be carried out or checked as it stands."
            yield Fault(
                f"plan.vague:{line.number}", plan.at(line), issue, "Say exactly what is meant."
            )


@rule("plan.design-input", DESK, _BLOCKER, dismissible=False)
def plan_design_input(plan: PlanText, design: str) -> Iterator[Fault]:
    """The plan follows a design's hand-off, but does not name its files.

    It gives the paths of the design's `tokens.json` and `design-spec.md`, or names the design's
    folder and the two files.
    """
    text = "\n".join(line.text for line in plan.lines if line.number not in plan.responses)
    folder = re.escape(design.rpartition("/")[2])
    names_folder = re.search(rf"(?<![\w-]){folder}(?![\w-])", text)
    for name in DESIGN_INPUTS if design else ():
        if not (
            names_folder and re.search(rf"(?:{folder}/|(?<![\w/.-])){re.escape(name)}\b", text)
        ):
            issue = f"The plan does not name the design's {name}."
            fix = f"List `{design}/{name}` among its inputs."
            yield Fault(f"plan.design-input:{name}", Location(plan.path), issue, fix)
