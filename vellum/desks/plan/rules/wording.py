"""What a plan must say, and must not, anywhere in its text."""

import re
from collections.abc import Iterator, Sequence

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.sections import MarkdownLine
from vellum.core.patterns import regex
from vellum.desks.plan.layout import DESK
from vellum.desks.plan.outline import CODE, PlanText

_BLOCKER = Severity.BLOCKER
# `TBD`, `_TODO_` or `Implement later`. Only the capitals of TODO count, since `todo` is a word.
_PLACEHOLDER = regex(
    r"""
    (?<![^\W_])   # no letter or digit before it; an underscore may be emphasis
    (?: TBD | TODO | (?i: tbd | implement\s+later ) )
    (?![^\W_])    # and none after it
    """,
    re.VERBOSE,
)
_VAGUE = regex(
    r"""
    \b (?:
        works \s+ correctly
      | handle \s+ edge \s+ cases
      | similar \s+ to \s+ Task \s+ [0-9]+
    ) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def has_phrase(text: str, phrase: str) -> bool:
    """Whether a text has the phrase, and not only as part of a longer or hyphenated word."""
    return bool(re.search(rf"(?<![\w-]){re.escape(phrase)}(?![\w-])", text))


def _phrases(plan: PlanText, pattern: re.Pattern[str]) -> Iterator[tuple[MarkdownLine, str, bool]]:
    """Yields each line on which a match begins, the words matched, and whether they are code.

    A match may wrap onto the next line. The responses to the critics are left out.
    """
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


def _names_file(text: str, folder: str, name: str) -> bool:
    """Whether a text has `ferry/tokens.json` or a bare `tokens.json`, not `other/tokens.json`."""
    pattern = rf"""
        (?: {re.escape(folder)}/   # in the design's folder
          | (?<![\w/.-])           # or in none
        )
        {re.escape(name)} \b
    """
    return bool(re.search(pattern, text, re.VERBOSE))


@rule("plan.design-input", DESK, _BLOCKER, dismissible=False)
def plan_design_input(plan: PlanText, inputs: Sequence[str]) -> Iterator[Fault]:
    """The plan follows a design's hand-off, but does not name its files.

    It gives the paths of the design's `tokens.json` and `design-spec.md`, or names the design's
    folder and the two files. For tokens in place, it gives the paths that `--in-place` was given.
    """
    text = "\n".join(line.text for line in plan.lines if line.number not in plan.responses)
    for path in inputs:
        folder, name = f"/{path}".split("/")[-2:]
        names_folder = not folder or has_phrase(text, folder)
        if not (names_folder and _names_file(text, folder, name)):
            issue = f"The plan does not name the design's {name}."
            fix = f"List `{path}` among its inputs."
            yield Fault(f"plan.design-input:{name}", Location(plan.path), issue, fix)
