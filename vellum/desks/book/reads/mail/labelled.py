"""Finds the answers that stand after a label, such as `Voice: 8`. What is left is the notes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.mail.furniture import MailLine, Whose

CODE, HOW_FAR, PUT_DOWN, VERDICT, OVERALL = "code", "how_far", "put_down", "verdict", "overall"
ANSWER, NOTES = "answer", "notes"
SCORED = (OVERALL, *rubric.AXIS_NAMES)
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?: \d{{1,2}} (?:\.\d\d?)? (?!\d) | (?:{'|'.join(NUMBER_WORDS)}) \b )"
OF_TEN = r"(?: \s* (?: / | out \s+ of ) \s* (?: 10 (?!\d) | ten \b ) )"

_FLAGS = re.IGNORECASE | re.VERBOSE
_LABELS = {
    CODE: r"packet \s+ code",
    HOW_FAR: r"how \s+ far (?: \s+ I \s+ got | \s+ did \s+ you \s+ get )?",
    PUT_DOWN: r"(?: I \s+ )? would \s+ have \s+ put \s+ it \s+ down | put.down.points?",
    "stopped_at": r"stopped[_ ]at",
    "ran_out_at": r"ran[_ ]out[_ ]at",
    VERDICT: r"(?: (?: my | overall | final ) \s+ )? verdict",
    OVERALL: r"""(?: my \s+ )? (?: overall (?: \s+ (?: score | mark | rating ) )?
                                | (?: final \s+ )? (?: score | rating ) )""",
    **{name: name for name in rubric.AXIS_NAMES},
    ANSWER: r"(?: answer \s* | a ) (?P<number> \d{1,3} )",
    NOTES: r"notes",
}
_LEAD = r"[\s*_•·–-]*+ (?: \d{1,2} [.)] \s+ [*_]* )?"
_ANY_LABEL = "|".join(f"(?P<{name}> {pattern} )" for name, pattern in _LABELS.items())
_LABELLED = regex(
    rf"""{_LEAD} (?: {_ANY_LABEL} ) [*_]* (?: \s* \( [^()]* \) )? [\s*_]*+
         (?: [:=：] | [-–—]+ (?=\s|\d|$) ) [*_]* \s* (?P<value> .* )""",
    _FLAGS,
)
_ONE_SCORE = rf"""({"|".join(SCORED)}) [\s*_:=–—-]*+ ({NUMBER} {OF_TEN}?)"""
_SCORE = regex(_ONE_SCORE, _FLAGS)
# `voice 8/10`, or `Scores: voice 8, structure 7 and depth 9.`
_SCORES = regex(
    rf"""{_LEAD} (?: (?: my \s+ )? (?: scores | marks ) \s* [:–—-] \s* )?
         (?: {_ONE_SCORE} [\s,;|/.!*]*+ (?: and \s+ )? )++""",
    _FLAGS,
)
_SCORE_AND_COMMENT = regex(rf"{_LEAD} {_ONE_SCORE} \s* (?: [(,.;!] | [-–—] \s ) .*", _FLAGS)
_STARTS_AS_VALUE = regex(rf"\W* (?: \d | {NUMBER} \W*$ )", _FLAGS)
_WRAPPED_AT = 60


class Labelled(NamedTuple):
    name: str
    value: str
    lines: tuple[int, ...]
    """The lines that hold it."""
    number: int = 0
    """For an answer, the number of the author's question."""


def unwrapped(lines: Sequence[MailLine]) -> list[MailLine]:
    """Joins lines that a mail program broke in mid-sentence, each with its own line ends."""
    joined: list[MailLine] = []
    for line in lines:
        last = joined[-1] if joined else None
        before = last.text.rpartition("\n")[2].rstrip() if last else ""
        runs_on = len(before) >= _WRAPPED_AT and before[-1] not in ".!?…" and line.text.strip()
        labelled = _LABELLED.fullmatch(line.text)
        starts_anew = labelled and (line.text.lstrip()[0].isupper() or not labelled["value"])
        if last and last.whose is line.whose and runs_on and not starts_anew:
            joined[-1] = last._replace(text=f"{last.text}\n{line.text}")
        else:
            joined.append(line)
    return joined


def labelled_in(lines: Sequence[MailLine]) -> Iterator[Labelled]:
    """Yields each label of the reader's own, and each quoted one that they answered below."""
    for at, (whose, typed) in enumerate(lines):
        text = " ".join(typed.split())
        found = _LABELLED.fullmatch(text)
        if whose is Whose.OWN and (_SCORES.fullmatch(text)):
            yield from (Labelled(s[1].lower(), s[2], (at,)) for s in _SCORE.finditer(text))
        elif whose is Whose.OWN and not found and (score := _SCORE_AND_COMMENT.fullmatch(text)):
            yield Labelled(score[1].lower(), text[score.start(2) :], (at,))
        elif (found and whose is Whose.OWN) or (found and whose is Whose.EARLIER):
            name = next(name for name in _LABELS if found[name])
            if whose is Whose.OWN or not found["value"]:
                yield _with_value(lines, at, name, int(found["number"] or 0))


def quoted_answers(lines: Sequence[MailLine]) -> list[str]:
    """The lines of earlier mail in which one of the form's labels has been filled in."""
    earlier = (" ".join(line.text.split()) for line in lines if line.whose is Whose.EARLIER)
    found = filter(None, map(_LABELLED.fullmatch, earlier))
    return [each[0] for each in found if each["value"] and not each[CODE]]


def _is_label(line: MailLine) -> bool:
    text = " ".join(line.text.split())
    return line.whose is Whose.PROMPT or bool(_LABELLED.fullmatch(text) or _SCORES.fullmatch(text))


def _with_value(lines: Sequence[MailLine], at: int, name: str, number: int) -> Labelled:
    """A label with what follows it, on its own line or below."""
    # One line end becomes one space, so that the value can be cut from the line as typed.
    found = _LABELLED.fullmatch(lines[at].text.replace("\n", " "))
    value = lines[at].text[found.start("value") :].strip() if found else ""
    if name == NOTES or (value and name != ANSWER):
        return Labelled(name, value, (at,))
    start = at + 1
    while not value and start < len(lines) and _is_blank(lines[start]):
        start += 1
    end = start
    while end < len(lines) and lines[end].whose is Whose.OWN and not _is_label(lines[end]):
        end += 1
    below = [n for n in range(start, end) if lines[n].text.strip()]
    # With no more of the form below, what follows a blank line is notes.
    is_within_form = end < len(lines) and any(map(_is_label, lines[end : end + 4]))
    if name == ANSWER and not is_within_form:
        end = next((n for n in range(start, end) if not lines[n].text.strip()), end)
    elif name != ANSWER:
        is_its_own = start == at + 1 or is_within_form or lines[at].whose is Whose.EARLIER
        if below and name in SCORED:
            is_its_own = bool(_STARTS_AS_VALUE.match(lines[start].text))
        end = start + 1 if below and is_its_own else start
    value = "\n".join([value, *(lines[n].text for n in range(start, end))]).strip()
    return Labelled(name, value, (at, *range(start, end)), number)


def _is_blank(line: MailLine) -> bool:
    return line.whose is not Whose.PROMPT and not line.text.strip()


def as_number(typed: str) -> str:
    """A number in digits, whether it was typed so or as a word."""
    word = typed.lower()
    return str(NUMBER_WORDS.index(word) + 1) if word in NUMBER_WORDS else f"{float(typed):g}"
