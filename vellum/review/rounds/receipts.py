"""A judge's receipt: `CHECKS:`, an answer to each check, one `VERDICT:` line, and `FINDINGS:`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.sections import MarkdownLine, lines_of
from vellum.core.patterns import regex
from vellum.core.text.decoding import with_lf
from vellum.core.wording import listed
from vellum.review.rounds.open_findings import labels, read_answers

APPROVE, REJECT = "APPROVE", "REJECT"
FEWEST_BYTES = 300

# A label with any Markdown around it: CHECKS:, **Verdict:**, ## VERDICT:
_LABEL = r"[#*_\s]*+{}[*_\s]*+:[*_\s]*+"
_CHECKS = regex(_LABEL.format("CHECKS"), re.IGNORECASE)
_VERDICT = regex(_LABEL.format("VERDICT") + "(.*)", re.IGNORECASE)
# An indent, then any bullet or number, then any emphasis.
_BULLET = r"\s*+(?:[-*+•]\s|\d+[.)]\s)?[*_\s]*+"
_ANSWER = regex(
    rf"""
    {_BULLET}                            # - F1 (contrast): YES — the text is 7:1 on white
    ( [A-Z]\d+ ) \b [^:\n]{{0,80}} :     # the check's id, and any title
    [*_`\s]*+ ( YES | NO | N/A )         # the answer
    (?! [^\W_] | \s?[|/] )               # but not "Nothing", nor the form's own "YES/NO"
    [\W_]*+ (.*)                         # the evidence
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FOLLOW_UP = regex(
    rf"""
    {_BULLET}                            # - O1 (the link): MET — it is 5:1 now
    ( O\d+ ) (?! [^\W_] ) [*_\s]*+       # the open finding's id
    (?: [^:\n]{{0,80}}? : (?= [*_`\s]*+ (?: (?:un)?met | not? | yes | part ) ) | [.–—-] )
    [*_`\s]*+ (.*)                       # the answer, after any title
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = regex(
    rf"""
    {_BULLET}                            # - [REJECT-level] The link is too faint.
    \[ ( REJECT | advisory ) (?: [-–—‑ _] level )? \]
    [*_:\s]*+ (.*)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REJECTION = regex(
    r"""
      # As a line's label.
      ^ (?: [\W_\d] | findings?\b )*+
      (?: reject [- _] level (?: \ findings? )?                # - Reject-level finding: too faint
        | reject (?:ed)? (?= [*_\s]*+ (?: $ | [^\w\s,] ) )     # Rejected: too faint
        | (?-i:REJECT) \b                                      # REJECT until it is mended
      )
      # As a tag anywhere in a line: "Too faint (reject)", or a table's "| REJECT-level |".
    | [\[(|] [*_\s]*+ reject (?: [- _] level )? [*_\s]*+ [\])|]
      # As what some verdict or severity is said to be: "My recommendation is to reject".
    | (?<! [^\W_] ) (?: verdict | decision | recommendation | conclusion | overall | severity )
      (?: \ is | \ would\ be )? [\W_]++ (?: to\ )? reject (?: ed | [- _] level )? (?! [^\W_] )
      # In the first person: "I must reject this".
    | \b I\ (?: must\  | would\  | have\ to\  )? reject \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_QUOTED = regex(
    r"""
      " [^"]{0,300} " | “ [^”]{0,300} ”    # the button reads "Reject"
    | (?<= \w\ ) ` [^`]{0,300} `           # it calls `reject()`: code only after a word
    """,
    re.VERBOSE,
)
_DENIAL_BEFORE = regex(
    r"""
    \b (?: no | not | nothing | none | without )    # "nothing here is", before "[REJECT-level]"
    (?: \ \w+ ){0,2} \W* $
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DENIAL_AFTER = regex(
    r"""
    [\W_]*+ (?: none (?: \ found )? | n/a | 0 ) [\W_]*+    # ": none found.", after "REJECT-level"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SIGN_OFF = regex(r"^[^\w\n]*+EVIDENCE_RECORDED\b.*$", re.MULTILINE)
_PADDING = regex(
    r"""
      [^\w.,:;()/#%—-]+       # a run of spaces or symbols: *****
    | ( .{1,8}? ) \1{3,}      # a short piece, four times or more: abababab
    """,
    re.VERBOSE,
)
_TERMINAL_CODE = regex(r"\x1b\[[0-9;?]*+[A-Za-z]")
FEWEST_LETTERS = 3


class CheckAnswer(NamedTuple):
    """A judge's YES, NO or N/A to one check, with its evidence."""

    check: str
    answer: str
    evidence: str
    line: int


class Remark(NamedTuple):
    """One of a judge's findings, which is either REJECT-level or advisory."""

    rejects: bool
    text: str
    line: int


class Judgment(NamedTuple):
    """What a receipt says. `faults` tells whether it counts."""

    size: int
    has_checks: bool
    answers: Sequence[CheckAnswer]
    verdicts: Sequence[MarkdownLine]
    remarks: Sequence[Remark]
    dissent: Sequence[MarkdownLine]
    """The lines that reject the work in any words, whether or not in the form asked for."""
    met: Mapping[str, bool]
    """Whether each open finding that it answers is met, by its id."""

    @property
    def verdict(self) -> str:
        """APPROVE or REJECT, if exactly one verdict line says so. Otherwise empty."""
        said = [line.text for line in self.verdicts]
        return said[0] if said in ([APPROVE], [REJECT]) else ""

    @property
    def objections(self) -> list[Remark]:
        """Its REJECT-level findings and the checks that it answered NO."""
        noes = (a for a in self.answers if a.answer == "NO")
        return [
            *(remark for remark in self.remarks if remark.rejects),
            *(Remark(True, f"{a.check} is NO: {a.evidence}", a.line) for a in noes),
        ]

    def faults(self, checks: Sequence[str], file: str) -> list[Finding]:
        """Why the receipt does not count, given the ids of the checks that it must answer."""
        return [*receipt_substance(self, checks, file), *receipt_verdict(self, file)]


def without_sign_off(reply: str) -> str:
    """A reply less its `EVIDENCE_RECORDED:` line, which is for the agent that asked."""
    return _SIGN_OFF.sub("", _plain(reply)).strip("\n") + "\n"


def _plain(reply: str) -> str:
    """The reply with LF line ends and without terminal codes.

    Some commands colour their output even in a pipe.
    """
    return _TERMINAL_CODE.sub("", with_lf(reply))


def substance(text: str) -> int:
    """Its size in bytes, with each run of spaces, symbols or repeats counted once."""
    kept = _PADDING.sub(lambda run: run[1] or " ", without_sign_off(text))
    return len(" ".join(kept.split()).encode(errors="replace"))


def parse_receipt(text: str) -> Judgment:
    """Finds the answers, verdicts and findings in a receipt. Code fences are passed over."""
    lines = lines_of(_plain(text))
    prose = [line for line in lines if not line.fenced]
    answers, verdicts, remarks, follow_ups = [], [], [], []
    for index, line in enumerate(prose):
        if found := _VERDICT.match(line.text):
            verdicts.append(line._replace(text=found[1].rstrip("*_. \t\u00a0").upper()))
        elif found := _REMARK.match(line.text):
            said = _continued(found[2], prose, index)
            remarks.append(Remark(found[1].upper() == REJECT, said, line.number))
        elif found := _FOLLOW_UP.match(line.text):
            follow_ups.append((found[1], found[2]))
        elif found := _ANSWER.match(line.text):
            evidence = _continued(found[3], prose, index)
            answers.append(CheckAnswer(found[1].upper(), found[2].upper(), evidence, line.number))
    size = substance("\n".join(line.text for line in lines))
    has_checks = any(_CHECKS.match(line.text) for line in prose)
    met = read_answers(follow_ups)
    return Judgment(size, has_checks, answers, verdicts, remarks, list(_dissent(prose)), met)


def _dissent(prose: Sequence[MarkdownLine]) -> Iterator[MarkdownLine]:
    """Yields the lines that reject the work. A quotation does not, nor "REJECT-level: none"."""
    lines = [line for line in prose if line.text.strip()]
    for line, following in pairwise((*lines, MarkdownLine(0, ""))):
        text = _QUOTED.sub("…", line.text)
        for found in _REJECTION.finditer(text):
            before = text[max(found.start() - 60, 0) : found.start()]
            after = text[found.end() :]
            is_only_a_label = not before and not re.search(r"[^\W_]", after)
            if is_only_a_label:  # Its "none" may be on the next line.
                after = following.text
            if not (_DENIAL_BEFORE.search(before) or _DENIAL_AFTER.fullmatch(after)):
                yield line
                break


def _continued(start: str, lines: Sequence[MarkdownLine], index: int) -> str:
    """The rest of a bullet, with the indented lines on to which it wraps."""
    words = start.split()
    for following in range(index + 1, len(lines)):
        text = lines[following].text
        if not text[:1].isspace() or any(p.match(text) for p in (_VERDICT, _REMARK, _ANSWER)):
            break
        words += text.split()
    return " ".join(words)


@rule("receipt.substance", "reader", Severity.BLOCKER, dismissible=False)
def receipt_substance(judgment: Judgment, checks: Sequence[str], file: str) -> Iterator[Fault]:
    """A judge's receipt is too thin to count.

    It needs a `CHECKS:` line, an answer with its evidence for every check, as in `- F1: YES —
    evidence`, and 300 bytes, not counting padding. The judge may be run again in the same round.
    """
    answered = {
        answer.check
        for answer in judgment.answers
        if sum(map(str.isalnum, answer.evidence)) >= FEWEST_LETTERS
    }
    if not judgment.has_checks:
        issue = "has no `CHECKS:` line outside code fences"
    elif missing := [check for check in checks if check not in answered]:
        issue = f"does not answer {listed(missing)} with YES, NO or N/A and evidence"
    elif judgment.size < FEWEST_BYTES:
        issue = f"has {judgment.size} bytes without its padding, and needs {FEWEST_BYTES}"
    else:
        return
    yield _fault("receipt.substance", Location(file), issue)


@rule("receipt.verdict", "reader", Severity.BLOCKER, dismissible=False)
def receipt_verdict(judgment: Judgment, file: str) -> Iterator[Fault]:
    """A judge's receipt has no clear verdict, or approves against its own findings.

    It needs exactly one line, outside code fences, that reads `VERDICT: APPROVE` or `VERDICT:
    REJECT`. An APPROVE has at least one YES, no NO, and no line that rejects, however it is laid
    out: `- REJECT-level: …` and `Final verdict: REJECT` count too.
    """
    verdicts = judgment.verdicts
    if not judgment.verdict:
        issue = "has no line that reads just `VERDICT: APPROVE` or `VERDICT: REJECT`"
        if len(verdicts) > 1:
            issue = f"has {len(verdicts)} `VERDICT:` lines"
        line = verdicts[-1].number if verdicts else 1
        yield _fault("receipt.verdict", Location(file, line), issue)
    elif judgment.verdict == APPROVE:
        against = [objection.line for objection in judgment.objections]
        against += [dissenting.number for dissenting in judgment.dissent]
        if against:
            issue = "says APPROVE, yet has a NO, a REJECT-level finding or a rejection"
            yield _fault("receipt.verdict", Location(file, min(against)), issue)
        if {answer.answer for answer in judgment.answers} == {"N/A"}:
            issue = "says APPROVE, yet answers every check N/A"
            yield _fault("receipt.verdict", Location(file, verdicts[0].number), issue)


@rule("receipt.open-finding", "reader", Severity.BLOCKER, dismissible=False)
def receipt_open_finding(judgment: Judgment, count: int, file: str) -> Iterator[Fault]:
    """A judge approves without saying that each of its open findings is met.

    Its prompt lists them as O1, O2 and so on, and it answers as in `- O1: MET — evidence`. A REJECT
    counts without these lines, and whatever it does not call met stays open.
    """
    if judgment.verdict != APPROVE:
        return
    if unmet := [label for label in labels(count) if judgment.met.get(label) is False]:
        issue = f"says APPROVE, yet has {listed(unmet)} as UNMET"
    elif missing := [label for label in labels(count) if label not in judgment.met]:
        issue = (
            f"says APPROVE, but not whether its earlier findings are met: it lacks "
            f"{listed(missing)}, as in `- {missing[0]}: MET — evidence`"
        )
    else:
        return
    yield _fault("receipt.open-finding", Location(file, judgment.verdicts[0].number), issue)


def _fault(rule_id: str, where: Location, issue: str) -> Fault:
    name = where.file.rpartition("/")[2].removesuffix(".md")
    return Fault(
        f"{rule_id}:{name}", where, f"The receipt {issue}.", "Get a new one from its judge."
    )
