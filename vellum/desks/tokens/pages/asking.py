"""What a person is asked in each judge's role, and the same as plain text for a message."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from vellum.review.rounds.open_findings import labels

CODE, PART, MUST_FIX, SUGGESTION, VERDICT = "Page code", "Part", "Must fix", "Suggestion", "Verdict"

_TITLES = {
    "fidelity-critic": ("Is it true to its purpose?", "Compare it with what was asked for."),
    "harmony-critic": ("Does it hold together?", "Look at it as an art director would."),
    "rigor-critic": ("Can it be built with?", "Look at it as the engineer who must use it."),
}
# A model has its instructions and reads the questions in a row. A person has neither to go by.
_PLAINLY = {
    "Does every contrast pair that it touches still have what it needs? Show the figures.": (
        "Does every contrast pair that it touches still have what it needs?"
    ),
    "Does every colour trace to a prospected reference or to the request?": (
        "Does every colour come from the research reports or from the request?"
    ),
    "Do the typefaces, sizes and weights?": (
        "Is the same true of the typefaces, their sizes and their weights?"
    ),
    "Do the spacing, the radii and the motion?": (
        "Is the same true of the spacing, the corner radii and the motion?"
    ),
    "Do the typefaces, sizes and weights? (N/A if there are none.)": (
        "Is the same true of the typefaces, their sizes and their weights?"
    ),
    "Do the spacing, the radii and the motion? (N/A if there are none.)": (
        "Is the same true of the spacing, the corner radii and the motion?"
    ),
    "Do the colours agree with the prospected references or the request?": (
        "Do the colours agree with the research reports or the request?"
    ),
    "Is every reference that the design cites in a report or the request, none invented?": (
        "Can you find every reference that the design cites in a research report or the request?"
    ),
    "Does the design keep clear of the brief's anti-references?": (
        "Does the design avoid the looks that the brief rules out?"
    ),
    "Does the Token Rationale give a true reason for every group of tokens?": (
        "Does the spec's Token Rationale give a true reason for every group of tokens?"
    ),
    "Does the Application Guide work out at least three components?": (
        "Does the spec's Application Guide show how to make at least three components?"
    ),
}
_HOW_TO_ANSWER = """\
Write after each colon, and keep the page code and the lines that name a part.
Answer each question YES, NO or N/A, then give your reason, as in “YES, it suits the signs”.
Answer each earlier finding MET or UNMET, with your reason.
Findings are optional, and you may add more lines of either kind.
The verdict is APPROVE or REJECT. Any NO, UNMET or thing that must be fixed means REJECT."""
_ONLY_OBJECTIONS = "As this is a change alone, only a NO or an UNMET needs its reason."


class Asked(NamedTuple):
    """One role's part of a page."""

    role: str
    checks: Mapping[str, str]
    open_findings: Sequence[str] = ()
    revision: str = ""
    """The lines that have changed since this role last judged the design."""
    is_of_change: bool = False
    """It is about a change alone, of which only an objection needs its reason."""
    moot: frozenset[str] = frozenset()
    """The ids of checks on which the change does not bear. They are not asked."""

    @property
    def title(self) -> str:
        return _TITLES[self.role][0]

    @property
    def advice(self) -> str:
        return _TITLES[self.role][1]

    @property
    def questions(self) -> dict[str, str]:
        """The checks that are asked, in plain words, by id."""
        return {check: self.wording(check) for check in self.checks if check not in self.moot}

    def wording(self, check: str) -> str:
        return _PLAINLY.get(self.checks[check], self.checks[check])

    @property
    def follow_ups(self) -> dict[str, str]:
        """The open findings, by their labels."""
        return dict(zip(labels(len(self.open_findings)), self.open_findings, strict=True))


def message_head(design: str, reader: str, code: str) -> str:
    """The opening lines of every answer, which name the page that it answers."""
    return f"Review of {' '.join(design.split())}, by {reader}\n{CODE}: {code}\n"


def message_form(head: str, parts: Sequence[Asked]) -> str:
    """The questions as plain text. A line to fill in ends in a colon."""
    how = f"{_HOW_TO_ANSWER}\n{_ONLY_OBJECTIONS}" if parts[0].is_of_change else _HOW_TO_ANSWER
    return "\n\n".join((f"{head}\n{how}", *(b for p in parts for b in _blocks(p))))


def _blocks(part: Asked) -> Iterator[str]:
    yield f"{PART}: {part.role}"
    for label, question in (part.questions | part.follow_ups).items():
        yield f"{label}. {question}\n{label}:"
    yield f"{MUST_FIX}:\n{SUGGESTION}:\n{VERDICT}:"
