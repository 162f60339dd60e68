"""Reads a person's answers: the file that their page saved, or the same lines in a message."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.core.wording import printable
from vellum.desks.tokens.pages.asking import CODE, MUST_FIX, PART, SUGGESTION, VERDICT, Asked
from vellum.review.rounds.receipts import APPROVE, FEWEST_LETTERS, REJECT

_QUOTING = regex(r"^[>\s]*")
_CODE = regex(rf"^[>\s*]*{CODE}[\s*]*:[\s*]*([0-9a-f]{{8}})\b", re.IGNORECASE | re.MULTILINE)
_LABELLED = regex(
    rf"\**({PART}|{MUST_FIX}|{SUGGESTION}|{VERDICT}|[FHRO]\d+)\**\s?:\**(.*)", re.IGNORECASE
)
_QUESTION = regex(r"[FHRO]\d+\. ")
_CHOICE = regex(r"(yes|no|n/a|met|unmet|not met)(?![\w/])[\s,.:;–—-]*?(?:\s+|$|(?=[\w#]))", re.I)
_VERDICT = regex(r"(approve|reject)(?:e?d)?[.!]?", re.IGNORECASE)
_NOTHING = regex(r"(?:none|nothing|no|n/a|-*)\.?", re.IGNORECASE)
_AGAINST = ("NO", "UNMET")
_ASK_AGAIN = "Ask them, mend the file, and record it again."


class Said(NamedTuple):
    """What follows one label, with any lines that it runs on to."""

    label: str
    words: list[str]
    line: int

    @property
    def text(self) -> str:
        return printable(" ".join(self.words))


@dataclass
class Answered:
    """What a person says in one role."""

    role: str
    file: str
    line: int
    said: list[Said] = field(default_factory=list)

    def under(self, label: str) -> list[Said]:
        """What is written under a label. A mail may quote the blank form, which says nothing."""
        found = {s.text: s for s in self.said if s.label == label.upper() and s.words}
        return list(found.values())

    def only(self, label: str, wanted: str) -> Said:
        """The one answer under a label. Raises if there is none, or more than one."""
        found = self.under(label)
        if len(found) > 1:
            raise self.error(f"{label} is answered twice, in different words.", found[1].line)
        if not found:
            blank = next((s.line for s in self.said if s.label == label.upper()), self.line)
            raise self.error(f"{label} is not answered. It needs {wanted}.", blank)
        return found[0]

    def error(self, cause: str, line: int) -> VellumError:
        return VellumError(f"As {self.role}: {cause}", _ASK_AGAIN, file=self.file, line=line)


def page_code(text: str, file: str) -> str:
    """The code of the page that a text answers. Empty if it names none."""
    codes = {code.lower() for code in _CODE.findall(text)}
    if len(codes) > 1:
        raise VellumError("It answers more than one page.", "Save each answer apart.", file=file)
    return next(iter(codes), "")


def read_answers(text: str, file: str) -> dict[str, Answered]:
    """What is said in each role. A role in which nothing is said is left out."""
    parts: dict[str, Answered] = {}
    part, current = None, None
    for number, typed in enumerate(text.split("\n"), 1):
        line = _QUOTING.sub("", typed)
        found = _LABELLED.match(line)
        if found and found[1].upper() == PART.upper():
            role = found[2].strip().lower()
            part, current = parts.setdefault(role, Answered(role, file, number)), None
        elif found and part:
            current = Said(found[1].upper(), found[2].split(), number)
            part.said.append(current)
        elif found and found[2].strip():
            fix = f"Put back the page's `{PART}:` line above it."
            raise VellumError("This answer belongs to no part.", fix, file=file, line=number)
        elif _QUESTION.match(line):
            current = None
        elif current and current.label != VERDICT.upper():
            current.words.extend(line.split())
        elif current and not current.words and _VERDICT.fullmatch(line.strip()):
            current.words.append(line.strip())
    return {role: part for role, part in parts.items() if any(said.words for said in part.said)}


def receipt_of(part: Answered, asked: Asked, reader: str, where: str = "on a page") -> str:
    """Their answers as a receipt. Raises, with the line, if one is missing or at odds."""
    known = {*asked.checks, *asked.follow_ups, *map(str.upper, (MUST_FIX, SUGGESTION, VERDICT))}
    if stray := next((s for s in part.said if s.words and s.label not in known), None):
        raise part.error(f"The page has no question {stray.label} in this part.", stray.line)
    checks = [_choice(part, asked, check, ("YES", "NO", "N/A")) for check in asked.checks]
    follow_ups = [_choice(part, asked, label, ("MET", "UNMET")) for label in asked.follow_ups]
    must_fix, suggestions = _findings(part, MUST_FIX), _findings(part, SUGGESTION)
    verdict = _verdict(part, [*checks, *follow_ups], must_fix)
    lines = [f"Answered {where} by {reader}.", "", "CHECKS:"]
    for choice in checks:
        lines += ["", asked.wording(choice.label), choice.bullet]
    lines += ["", *(choice.bullet for choice in follow_ups), f"VERDICT: {verdict}", "", "FINDINGS:"]
    lines += (f"- [REJECT-level] {said.text}" for said in must_fix)
    lines += (f"- [advisory] {said.text}" for said in suggestions)
    # A receipt is Markdown, in which a comment would hide all that follows it.
    return "\n".join(lines).replace("<!--", "<\\!--") + "\n"


class _Choice(NamedTuple):
    label: str
    answer: str
    reason: str
    line: int

    @property
    def bullet(self) -> str:
        return f"- {self.label}: {self.answer} — {self.reason}"


def _choice(part: Answered, asked: Asked, label: str, options: Sequence[str]) -> _Choice:
    if label in asked.moot and not part.under(label):
        return _Choice(label, "N/A", "Not asked, as nothing in the change bears on it.", part.line)
    wanted = f"{', '.join(options[:-1])} or {options[-1]}, then a reason"
    said = part.only(label, wanted)
    found = _CHOICE.match(said.text)
    answer = found[1].upper().replace("NOT ", "UN") if found else ""
    if not found or answer not in options:
        raise part.error(f"{label} needs {wanted}.", said.line)
    reason = said.text[found.end() :].removeprefix("- ")
    if sum(map(str.isalnum, reason)) < FEWEST_LETTERS:
        if answer in _AGAINST or not asked.is_of_change:
            raise part.error(f"{label} is {answer}, but gives no reason.", said.line)
        reason = f"{reason.strip('- ')} (no reason was asked for)".strip()
    return _Choice(label, answer, reason, said.line)


def _findings(part: Answered, label: str) -> list[Said]:
    return [said for said in part.under(label) if not _NOTHING.fullmatch(said.text)]


def _verdict(part: Answered, choices: Sequence[_Choice], must_fix: Sequence[Said]) -> str:
    said = part.only(VERDICT, f"{APPROVE} or {REJECT}")
    found = _VERDICT.fullmatch(said.text)
    if not found:
        raise part.error(f"The verdict must be just {APPROVE} or {REJECT}.", said.line)
    verdict = found[1].upper()
    against = next(_objections(choices, must_fix), None)
    if verdict == APPROVE and against:
        raise part.error(f"The verdict is {APPROVE}, yet {against[0]}.", against[1])
    if verdict == APPROVE and not any(choice.answer == "YES" for choice in choices):
        raise part.error(f"The verdict is {APPROVE}, yet no question has a YES.", said.line)
    if verdict == REJECT and not against:
        raise part.error(f"The verdict is {REJECT}, but nothing says what to fix.", said.line)
    return verdict


def _objections(choices: Sequence[_Choice], must_fix: Sequence[Said]) -> Iterator[tuple[str, int]]:
    """Each thing that stands against an approval, with its line."""
    for choice in choices:
        if choice.answer in _AGAINST:
            yield f"{choice.label} is {choice.answer}", choice.line
    for said in must_fix:
        yield "something must be fixed", said.line
