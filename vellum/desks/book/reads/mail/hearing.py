"""Sorts a message into what it answers, the author's questions, and the reader's notes."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.model.labels import count_in
from vellum.desks.book.reads.assessment import says_no
from vellum.desks.book.reads.mail import labelled, sentences
from vellum.desks.book.reads.mail.furniture import MailLine, Whose, mail_lines
from vellum.desks.book.reads.mail.labelled import NUMBER, OF_TEN, Labelled
from vellum.desks.book.reads.mail.sentences import CHAPTER, Said
from vellum.desks.book.reads.packet.message_form import form_prompts, question_prompt
from vellum.desks.book.reads.remarks import ANSWER, Remark
from vellum.desks.book.reads.subject import Subject

UNREADABLE = "unreadable"
NOTHING = "nothing"
"""The name of an answer that there is no need to record, such as `finished`."""

_FLAGS = re.IGNORECASE | re.VERBOSE
_CODE = regex(r"packet \s+ code \b [\s:=*>–—-]* (?: is \s+ )? ([0-9a-foil]{6}) \b", _FLAGS)
# A score, and then nothing or a comment. Not `7 or 8`, `7-8`, `8,5`, `4/5` or `4 stars`.
_SCORE = regex(
    rf"""[*_]* (?: an? \s+ )? ({NUMBER}) {OF_TEN}?+ [*_]*+ \s*+
         (?: $ | (?! \W* (?: or \s | to \s | maybe \s | out \s of | of \s | stars? \b )? \s* \d )
                 (?! \W* stars? \b ) (?= [^\w/?%+] ) (.*) )""",
    _FLAGS,
)
_VERDICT = regex(r"\W* (not[\s_-]ok(?:ay)? | (?:all\s)?[a-z]+) [*_]* \s* ( [^\w\s/?] .* )?", _FLAGS)
_NOWHERE = regex(
    r"""\W* (?: no | nope | nah | none | never | nowhere | not | n/a
              | (?:I\s)? [cw]ould \s? n\S?o?t ) \b""",
    _FLAGS,
)
_FINISHED = regex(
    r"""\W* (?: I \s+ )? (?: finished | done | yes
        | (?:read\s)? (?:it\s)? all (?:\sof\sit|\sthe\sway)?
        | (?:read\s)? (?:to\s)? the \s (?:end|whole\s\w+) ) (?: \s it )? \s* ( [^\w\s] .* )?""",
    _FLAGS,
)
_HOW_FAR = {
    sentences.STOPPED: r"gave \s up | put \s it \s down | quit | abandoned \s it | DNF",
    sentences.RAN_OUT: r"(?: ran \s )? out \s of \s time",
    sentences.SO_FAR: r"(?: am \s )? still \s reading",
}
# The chapter, and then any comment: `in ch 9, too slow`.
_WHERE = r"""[\s,:–—-]*+ (?: (?: in | at | on | around ) \s+ )?+ ( [^,;:(–—]*? )
             ( \s* (?: [,;:(–—!] | \s- | (?<!ch)\.\s ) .* | [.”"]* )"""
_CHAPTER = regex(CHAPTER, _FLAGS)


class Heard(NamedTuple):
    """A message, sorted."""

    said: list[Said]
    """What it says of the verdict, plainly or perhaps."""
    answers: list[Remark]
    lines: list[tuple[str, str]]
    """The reader's lines as typed. One that only gives an answer has that answer's name first."""
    left_out: int
    """How many lines of earlier mail there were."""
    quoted_answers: list[str]

    def notes(self, taken: Callable[[str], bool]) -> str:
        """The reader's words, less the lines that only give an answer which was taken."""
        kept = (text for name, text in self.lines if not (name and taken(name)))
        return re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", "\n".join(kept)).strip("\n").rstrip()


def code_in(text: str) -> str:
    """The packet code in a message. The reader's own comes before one in mail that they quote."""
    own = "\n".join(line for line in text.split("\n") if not line.lstrip().startswith(">"))
    found = _CODE.search(own) or _CODE.search(text)
    return found[1].lower().translate(str.maketrans("oil", "011")) if found else ""


def hear(
    text: str,
    subject: Subject,
    questions: Sequence[str],
    is_in_book: Callable[[str], bool],
    *,
    with_quoted: bool = False,
) -> Heard:
    """Sorts a message. `questions` are the author's own, as its packet asked them."""
    # A reader may answer right below a question, and leave its label out.
    prompts = {question_prompt(n, each): f"Answer {n}: " for n, each in enumerate(questions, 1)}
    prompts = dict.fromkeys(form_prompts(subject), "") | prompts
    lines = labelled.unwrapped(mail_lines(text, prompts, is_in_book, with_quoted=with_quoted))
    typed = {
        at: line.text for at, line in enumerate(lines) if line.whose in (Whose.OWN, Whose.BOOK)
    }
    said: list[Said] = []
    answers = []
    only_answers: dict[int, str] = {}
    for each in labelled.labelled_in(lines):
        if each.name == labelled.NOTES and each.lines[0] in typed:
            typed[each.lines[0]] = each.value
        elif each.name == labelled.ANSWER and each.value:
            if 0 < each.number <= len(questions):
                answers.append(Remark(ANSWER, each.value, question=questions[each.number - 1]))
                typed |= dict.fromkeys(each.lines, "")
                said += sentences.signs_of_stopping(each.value, subject)
        elif not each.value or (each.name == labelled.CODE and len(each.value.split()) == 1):
            typed |= dict.fromkeys(each.lines, "")
        elif understood := _understood(each, lines, subject):
            found, has_comment = understood
            said += [found] if found.name else []
            if not has_comment:
                only_answers |= dict.fromkeys(each.lines, found.name or NOTHING)
    # A quotation of the book stands as an empty one, since what follows it is about that passage.
    notes = (at for at in sorted(typed) if at not in only_answers)
    own = (" ".join(typed[at].split()) if lines[at].whose is Whose.OWN else "“”" for at in notes)
    said += sentences.said_in("\n".join(own), subject)
    return Heard(
        [each._replace(value=_in_digits(each.value)) for each in said],
        answers,
        [(only_answers.get(at, ""), typed.get(at, "")) for at in range(len(lines))],
        sum(line.whose is Whose.EARLIER and bool(line.text.strip()) for line in lines),
        labelled.quoted_answers(lines),
    )


def _in_digits(value: str) -> str:
    """Writes a leading `chapter nine` as `ch 9`, and `the prologue` as its label."""
    found = _CHAPTER.match(value)
    if found and not found[0][-1].isdigit():
        count = count_in(f"Chapter {re.split('[ .]+', found[0])[-1]}")
        return f"ch {count.number}{value[found.end() :]}" if count else value
    return re.sub(r"(?i)^the (?=(?:pro|epi)logue)", "", value)


def _understood(
    each: Labelled, lines: Sequence[MailLine], subject: Subject
) -> tuple[Said, bool] | None:
    """What a label's value says, and whether it says more than that. None if it is only a note."""
    value = " ".join(each.value.split())
    line = " ".join(word for at in each.lines for word in lines[at].text.split())
    name, answer, more = "", "", ""
    if each.name in labelled.SCORED:
        score = _SCORE.fullmatch(value)
        if subject.is_changes or (each.name == labelled.OVERALL and not subject.is_beta):
            return None
        if score and 1 <= float(labelled.as_number(score[1])) <= 10:
            name, answer, more = each.name, labelled.as_number(score[1]), score[2] or ""
        elif re.match(r"\W*(?:\w+\W+){0,2}\d", value):
            name, more = UNREADABLE, value
        else:
            return None
    elif each.name == labelled.VERDICT:
        name, answer, more = _verdict(value, subject)
    elif each.name == labelled.HOW_FAR:
        name, answer, more = _how_far(value, subject)
    elif each.name in (labelled.CODE, labelled.NOTES):
        return None
    elif says_no(value) or (_NOWHERE.match(value) and not _CHAPTER.search(value)):
        more = value if len(value.split()) > 2 else ""
    elif _NOWHERE.match(value) or (subject.is_changes and each.name == labelled.PUT_DOWN):
        name, more = sentences.NEARLY, value
    elif each.name == sentences.STOPPED and not subject.is_beta:
        name, more = sentences.MAYBE_UNFINISHED, value
    else:
        name, answer = each.name, value
    return Said(name, answer, line, is_labelled=True), bool(re.search(r"\w", more))


def _verdict(value: str, subject: Subject) -> tuple[str, str, str]:
    found = _VERDICT.fullmatch(value)
    verdict = sentences.as_verdict(found[1]) if found else ""
    more = (found[2] or "") if found else ""
    others = [each for each in subject.verdicts if each != verdict]
    is_torn = any(re.search(rf"(?i)\b{each.replace('-', '.')}\b", more) for each in others)
    if verdict not in subject.verdicts or (is_torn and len(more.split()) <= 6):
        return (sentences.MAYBE_SCORE if subject.is_beta else UNREADABLE), "", value
    if subject.is_beta:  # The scores decide.
        return (sentences.MAYBE_SCORE if verdict == "PASS" else sentences.MAYBE_AGAINST), "", value
    return labelled.VERDICT, verdict, more


def _how_far(value: str, subject: Subject) -> tuple[str, str, str]:
    if finished := _FINISHED.fullmatch(value):
        return "", "", finished[1] or ""
    for name, words in _HOW_FAR.items():
        found = re.fullmatch(rf"\W* (?: I \W? m? \s* )? (?: {words} ) {_WHERE}", value, _FLAGS)
        if found is None:
            continue
        place = found[1].strip(' ”"')
        if subject.is_beta and place:
            return name, place, found[2]
        if name == sentences.SO_FAR or (name == sentences.RAN_OUT and not subject.is_beta):
            return name, "yes", place + found[2]
    return sentences.MAYBE_UNFINISHED, "", value
