"""What a judge is told of a revision: the difference, and its own open findings."""

from typing import NamedTuple

from vellum.core.storage import objects
from vellum.core.text.decoding import digest
from vellum.review.coaching import plain_words
from vellum.review.rounds.open_findings import OpenFinding, numbered
from vellum.review.rounds.prompts import block

LONGEST_PASSED_ON = 8000
"""An agent must copy a subagent's prompt whole, so a longer difference goes in a file."""
DIFFERENCE = "what has changed since it was last judged"
_QUESTION = """\
Those findings are yours, from an earlier round. Say of each whether it is now met, in a line after
the six checks: a hyphen, its id and a colon, then MET or UNMET, a dash, and the evidence. The first
begins `- O1: `. Any UNMET means REJECT. It stays open, so do not repeat it under `FINDINGS:`."""


class Revision(NamedTuple):
    """What has become of the work since one judge saw it. Both are empty at the first look."""

    difference: str
    findings: list[OpenFinding]

    @property
    def needs_file(self) -> bool:
        """Whether a subagent reads the difference from the object store."""
        return len(self.difference) > LONGEST_PASSED_ON

    @property
    def _file(self) -> str:
        return f"{objects.FOLDER}/{digest(self.difference)}"

    def sections(self, *, has_files: bool) -> list[str]:
        """The parts of a prompt that tell of it, for a judge that can open files or cannot."""
        told = []
        if has_files and self.needs_file:
            told.append(f"Read {DIFFERENCE}: {self._file}")
        elif self.difference:
            told.append(block(DIFFERENCE, self.difference))
        elif self.findings:
            told.append("The text has not changed since you last judged it.")
        if self.findings:
            told += (block("your open findings", numbered(self.findings)), _QUESTION)
        return told

    def missing_from(self, prompt: str) -> str:
        """What a subagent's prompt leaves out, to follow "The prompt". Empty if nothing."""
        words = plain_words(prompt)
        if any(plain_words(finding.text) not in words for finding in self.findings):
            return "lacks its open findings, word for word"
        if self.needs_file:
            is_shown = self._file in prompt
        else:
            is_shown = plain_words(self.difference) in words
        return "" if is_shown else f"does not show {DIFFERENCE}"
