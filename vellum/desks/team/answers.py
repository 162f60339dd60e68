"""What a lens says in its reply."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.desks.team.lenses import LensReport, issues_in, met_in, proposals_in
from vellum.desks.team.source import TeamFile

_FENCED = regex(
    r"""
    ^\ * (?:```|~~~) [^\n]* \n   # ```yaml
    (.*?)
    ^\ * (?:```|~~~)
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_BARE = regex(
    r"""
    ^(?:proposals|issues|findings):.*             # proposals:
    (?: \n (?: [ -].*                             # Then indented lines and list items,
             | (?:proposals|issues|findings):.*   # another key,
             | $ ) )*                             # or blank lines.
    """,
    re.MULTILINE | re.VERBOSE,
)
_EITHER_KEY = regex(r"^\W*(?:proposals|issues)\W*:", re.MULTILINE)  # Even as **issues**:


class LensAnswer(NamedTuple):
    """A lens's proposals by path, its issues, and whether each of its open findings is met."""

    proposals: Mapping[str, Any]
    issues: list[str]
    met: Mapping[str, bool]

    @classmethod
    def of(cls, report: LensReport) -> "LensAnswer":
        proposals = {each.path: each.value for each in report.proposals}
        return cls(proposals, report.issues, report.met)

    @property
    def findings(self) -> list[str]:
        """All that it would have changed, each on one line."""
        proposed = (
            f"Set {path} to {json.dumps(value, ensure_ascii=False)}."
            for path, value in self.proposals.items()
        )
        return [" ".join(text.split()) for text in (*self.issues, *proposed)]


@lru_cache(maxsize=64)
def read_answer(reply: str) -> LensAnswer:
    """Returns what a reply says, or raises if it has nothing that can be read.

    That comes from the last block that has the form, fenced or bare, whatever is said around it.
    """
    blocks = _FENCED.findall(reply)[::-1]
    if bare := _BARE.search(reply):
        blocks.append(bare[0])
    cause = "It holds neither `proposals` nor `issues`."
    for block in (*blocks, reply):
        source = TeamFile("the reply", block)
        top = source.top
        proposals = {each.path: each.value for each in proposals_in("", top["proposals"])}
        if ("proposals" in top or "issues" in top) and not source.faults:
            return LensAnswer(proposals, issues_in(top["issues"]), met_in(top["findings"]))
        if source.faults and _EITHER_KEY.search(block):
            cause = source.faults[0].issue
            break
    raise VellumError(f"The reply is not a lens's report. {cause}", "Try again.")
