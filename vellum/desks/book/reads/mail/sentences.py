"""What a reader's sentences say of the verdict: plainly, or only perhaps.

A sentence counts only in a few plain forms. Whatever else sounds like a score, or like giving up,
is passed on as a doubt, and never guessed at.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.reads.mail.labelled import NUMBER, OF_TEN, OVERALL, PUT_DOWN, VERDICT
from vellum.desks.book.reads.mail.labelled import as_number as in_digits
from vellum.desks.book.reads.subject import Subject

STOPPED, RAN_OUT, SO_FAR = "stopped_at", "ran_out_at", "so_far"
MAYBE_SCORE, MAYBE_UNFINISHED, MAYBE_AGAINST, NEARLY = "score?", "unfinished?", "against?", "nearly"

_FLAGS = re.IGNORECASE | re.VERBOSE
_QUOTATION = regex(r'“[^“”\n]*”|"[^"\n]*"|«[^«»\n]*»|(?<!\w)‘[^‘\n]*?’(?!\w)')
_SENTENCE = regex(r"\S.{0,1000}?(?:(?<![Cc]h)[.!?…][)”\"]{0,3}(?=\s)|$)|\S.{0,1000}")
_NUMBER_WORD = (
    r"""(?: (?:twenty|thirty|forty|fifty) (?:-[a-z]+)? | eleven | twelve | [a-z]+teen )"""
)
CHAPTER = rf"(?: \b ch (?:ap(?:ter)?)? \.? \s* (?: \d{{1,4}} \b | {_NUMBER_WORD} | {NUMBER} ) )"
_PLACE = (
    rf"(?: in | at | on | around | during ) \s+ (?P<place> {CHAPTER} | the \s (?:pro|epi)logue )"
)
_END = r"(?= \s* (?: [^\w\s/?%] (?!\s*(?:or\s*)?\d) | $ | (?: because | when | overall ) \b ) )"
_PART = regex(
    rf"""{CHAPTER} | \b (?: chapters? | scenes? | opening | ending | beginning | prologue
         | epilogue | title | cover | part | half | draft | version | dialogue | pacing ) \b""",
    _FLAGS,
)
_STARTS_WITH_PART = regex(rf"\W* (?: the \s+ (?: \w+ \s+ )? )? (?: {_PART.pattern} )", _FLAGS)
_HEDGE = regex(
    r"""\? | \b (?: if | unless | once | not | never | can['’]?t | wouldn['’]?t | until | said
        | says | last \s+ time | before | after | with | without | wish | otherwise ) \b""",
    _FLAGS,
)
_GIVES = regex(
    rf"""
    \b I (?: ['’]d | ['’]ll | ['’]m | \s+ would | \s+ will | \s+ am )? \s+
    (?: (?: probably | definitely | happily | honestly | have \s to ) \s+ )?
    (?: giv(?:e|ing) | rate | score ) \s+
    (?: it | this (?: \s+ (?: one | book ) )? | (?: the | your ) \s+ (?: book | novel | story ) )
    \s+ (?: an? \s+ )? (?: (?: solid | strong | good | firm ) \s+ )?
    (?P<score> {NUMBER} ) {OF_TEN}?+ {_END}
    """,
    _FLAGS,
)
# `8/10`, `Loved it, 9/10!`, `Overall, a solid 8 out of 10.`, `An 8 overall`.
_BARE_SCORE = regex(
    rf"""
    \W*+ (?: (?: I \s+ )? (?: really \s+ )? (?: loved | liked | enjoyed ) \s+ it \W++ )?
    (?P<first> overall \W++ (?: it['’]s \s+ | I['’]d \s say \s+ )? )?
    (?: an? \s+ )? (?: (?: solid | strong | good | firm ) \s+ )?
    (?P<score> {NUMBER} ) (?P<of> {OF_TEN} )? (?P<last> \s+ overall )? (?: \s+ from \s me )? [^\w?]*
    """,
    _FLAGS,
)
_LIKE_A_SCORE = regex(
    rf"""\b {NUMBER} (?: {OF_TEN} | \s* (?: / | out \s of ) \s* (?:5|100) \b | [\s-]* stars? \b )
       | \b (?: giv(?:e|ing) | rate ) \s+ it \s+ (?: an? \s+ )? {NUMBER} | [★⭐]
       | ^ \d\d? \W* $""",
    _FLAGS,
)
_I = r"(?: \b I (?: ['’]ve | \s+ have )? \s+ | ^ \W* ) (?: (?:just|finally|eventually) \s+ )?"
_IT = r"(?: it | this | the \s+ book )"
_GAVE_UP = regex(
    rf"""{_I} (?: gave \s+ up | quit | abandoned \s+ {_IT} | DNF(?:['’]?e?d)?
         | put \s+ {_IT} \s+ down \s+ for \s+ good ) \s+ {_PLACE} {_END}""",
    _FLAGS,
)
_RAN_OUT = regex(rf"{_I} ran \s+ out \s+ of \s+ time (?: \s+ {_PLACE} )? {_END}", _FLAGS)
_WOULD_STOP = regex(
    rf"""\b I (?: \s+ would \s+ have | \s+ would['’]ve | ['’]d \s+ have ) \s+
         (?: put \s+ {_IT} \s+ down | stopped (?: \s+ reading )? | given \s+ up ) \s+ {_PLACE}""",
    _FLAGS,
)
_WENT_ON = regex(
    r"""\b (?: (?<!n['’]t\s) (?<!not\s) (?<!never\s) finished | came \s back | went \s back
        | picked \s it | tried \s again | at \s first | first \s time )""",
    _FLAGS,
)
_STOPPING = regex(
    rf"""
    \b (?: (?: gave | give | given | giving ) \s+ up | quit | abandoned \s+ {_IT} | DNF | bailed
         | stop(?:ped)? \s+ (?: reading | (?: at | in | on | after | around ) \s+ (?: ch | page ) )
         | put \s+ {_IT} \s+ (?: down | aside ) | skimmed \s+ the \s+ rest )
    """,
    _FLAGS,
)
_CLAUSE_START = regex(r"(?i)\b(?:I|and|but|so|then|sorry|honestly)\b|[,;:(–—]")
# What may stand between the start of a clause and its verb, if the reader is who does it.
_OF_ONESELF = regex(
    r"""\W* (?: (?: m | am | ve | d | have | had | was | would | did | to | just | kinda | kind
        | sort | of | \w+ly | almost | tempted | close | came | ended | up | decided | wanted
        | soon | also | pretty | much | all ) \b \W* )*""",
    _FLAGS,
)
_DENIED = regex(r"(?i)\b(?:not|never|hardly|barely)\b|n['’]t\b")
_NEARLY = regex(r"(?i)\b(?:nearly|almost|tempted|close to)\b")
# `a third of the way in`, `40% through`, `three chapters in`.
_SOME_WAY = r"""(?: (?: \w+ [\s-] (?: thirds? | quarters? ) | \d+ \s? % | most | part )
    \s+ (?: of \s the \s way \s+ )? (?: in | through ) | \w+ \s (?: chapters | pages ) \s in ) \b"""
_CARRIED_ON = regex(
    r"(?i)\b(?:but|then|and)\b[^.!?]*(?<!n['’]t )(?<!never )(?<!not )\bfinished it\b"
)
# What may stand before `I'd give it`, in its clause. `No way` and `I doubt` may not.
_AFFIRMING = regex(
    r"""\W* (?: (?: I \s (?: think | guess | reckon | suppose ) | overall | all \s in \s all | well
        | yes | anyway | on \s (?: balance | the \s whole ) | in \s the \s end | personally
        ) \b \W* )*""",
    _FLAGS,
)
_OTHER_CLAUSE = regex(r"(?i)\b(?:and|but|so|honestly)\b|[,;:(–—]| - ")
_CORRECTION = regex(
    rf"""\b (?: meant | make \s (?: that | it ) | it['’]s \s (?: an? | more \s like ) | more \s like
           | should \s (?: be | say ) | (?: down | that ) \s to )
         \s+ (?: an? \s+ )? [1-7] {OF_TEN}?+ {_END}""",
    _FLAGS,
)
_UNFINISHED = regex(
    rf"""
      (?: n['’]?t | \b not | \b never ) \s+ (?: (?: quite | yet | able \s to | manage \s to ) \s+ )?
      (?: finish (?:ed)? \b | get \s+ (?: past | through | to \s the \s end ) | go \s on \b )
    | \b (?: made | had ) \s+ me \s+ (?: give \s up | stop \s reading | put \s it \s down )
    | \b ran \s+ out \s+ of \s+ time | \b still \s+ reading | {OF_TEN} \s+ so \s+ far
    | \b so \s+ far \W+ (?: I\S* \s+ give | (?: an? \s+ )? \d )
    | \b only \s+ (?: got | made \s it | read | managed ) \s+ (?: to | as \s far | up | the \s first
                                                                | half | \d )
    | \b I (?: ['’]m | \s+ am ) \s+ (?: (?: only | about | now ) \s+ )*
      (?: half \s? way | (?: on | at | up \s to ) \s+ {CHAPTER} | {_SOME_WAY} )
    | ^ \W* (?: (?: only | about | just | nearly | over ) \s+ )*
      (?: half \s? way (?: \s+ (?: in | through | done ) )? | {_SOME_WAY} | up \s to \s {CHAPTER} )
      \s* (?: [.!]* $ | [,-] \s* (?: loving | I\S* \s give | \d )
            | but \b | and \s (?:lov|enjoy)ing )
    | (?: ^ \W* | \b I (?: ['’]ve | \s have )? \s+ ) (?: only \s+ | just \s+ )?
      (?: (?: got | made \s it | read ) \s+ (?: as \s far \s as | up \s to | (?:about \s)? half \b )
        | read \s+ the \s first \s (?! draft | version | book ) (?! .* \b the \s rest \b )
        | (?: skimmed | skipped ) \s+ (?: the \s (?: last | rest | second | middle ) | most | to ) )
    | \b (?: for | of ) \s what \s I (?: ['’]ve )? \s read | \b send \s the \s rest
    """,
    _FLAGS,
)
_VERDICT_WORD = regex(r"\b(?:ENGAGED|STALLED|LOST|NOT[ -]OK(?:AY)?|OK(?:AY)?|PASS|REVISE)\b")
_VERDICT_LEAD = regex(r"(?i)\W*(?:(?:I['’]d say|my verdict is|I was|it['’]s|all|overall)\W+)?")
_VERDICT_ALONE = regex(r"(?i)\W*(engaged|stalled|lost|not[ -]ok(?:ay)?|(?:all )?ok(?:ay)?)[^\w?]*")
_SHORT_LINE = 40


class Said(NamedTuple):
    name: str
    value: str
    sentence: str
    is_labelled: bool = False
    """Whether it stood after one of the form's labels."""


def said_in(notes: str, subject: Subject) -> Iterator[Said]:
    """Yields what bears on the verdict. No line of `notes` breaks off in mid-sentence."""
    lines = [line for line in notes.split("\n") if line.strip()]
    went_on = bool(_WENT_ON.search(notes))
    heading = ""
    for line in lines:
        # The book's own words say nothing of the verdict, so they are blanked.
        masked = _QUOTATION.sub(lambda found: f"“{'x' * (len(found[0]) - 2)}”", line)
        before = heading
        for found in _SENTENCE.finditer(masked):
            sentence, typed = found[0], line[found.start() : found.end()]
            said = [
                *_how_far(sentence, subject, went_on),
                *_verdict(sentence, line, lines, subject),
            ]
            if subject.is_beta:
                said += _overall(sentence, follows_part=bool(_STARTS_WITH_PART.match(before)))
            yield from (Said(name, value, typed) for name, value in said)
            before = sentence
        heading = masked if len(masked.split()) <= 4 and masked[-1] not in ".!" else ""


def signs_of_stopping(words: str, subject: Subject) -> Iterator[Said]:
    """Yields where a comment or an answer sounds as if they did not finish. It gives no verdict."""
    for said in said_in(words, subject):
        if said.name in (STOPPED, RAN_OUT, MAYBE_UNFINISHED):
            yield said._replace(name=MAYBE_UNFINISHED)


def _overall(sentence: str, *, follows_part: bool) -> Iterator[tuple[str, str]]:
    """`follows_part` is whether `it` may mean a chapter that was named just before."""
    bare = _BARE_SCORE.fullmatch(sentence)
    if bare and not (bare["first"] or bare["of"] or bare["last"]):
        bare = None
    found = bare or _GIVES.search(sentence)
    is_of_the_whole = re.search(r"(?i)\b(?:overall|book|novel|all in all)\b", sentence)
    is_plain = not (_HEDGE.search(sentence) or _PART.search(sentence))
    is_plain = is_plain and not re.search(r"(?i)\bstars?\b|“", sentence)
    if found and not bare:
        lead = _OTHER_CLAUSE.split(sentence[: found.start()])[-1]
        is_plain = is_plain and bool(_AFFIRMING.fullmatch(lead))
    if _CORRECTION.search(sentence):
        yield MAYBE_AGAINST, ""
    elif found and is_plain and (is_of_the_whole or not follows_part):
        score = in_digits(found["score"])
        yield (OVERALL, score) if 1 <= float(score) <= 10 else (MAYBE_SCORE, "")
    elif found or _LIKE_A_SCORE.search(sentence):
        yield MAYBE_SCORE, ""


def _how_far(sentence: str, subject: Subject, went_on: bool) -> Iterator[tuple[str, str]]:
    is_plain = subject.is_beta and not went_on and "?" not in sentence
    if is_plain and (found := _GAVE_UP.search(sentence)):
        yield STOPPED, found["place"]
    elif is_plain and (found := _RAN_OUT.search(sentence)) and found["place"]:
        yield RAN_OUT, found["place"]
    elif subject.is_beta and (found := _WOULD_STOP.search(sentence)):
        is_taken_back = re.search(r"(?i)\b(?:thought|feared|expected)\b.*\bbut\b", sentence)
        yield (NEARLY if is_taken_back else PUT_DOWN), found["place"]
    elif _CARRIED_ON.search(sentence):
        if _STOPPING.search(sentence):
            yield NEARLY, ""
    elif _UNFINISHED.search(sentence):
        yield MAYBE_UNFINISHED, ""
    else:
        for stop in _STOPPING.finditer(sentence):
            lead = _CLAUSE_START.split(sentence[max(stop.start() - 80, 0) : stop.start()])[-1]
            if _OF_ONESELF.fullmatch(lead):
                yield NEARLY if _NEARLY.search(lead) else MAYBE_UNFINISHED, ""


def _verdict(
    sentence: str, line: str, lines: list[str], subject: Subject
) -> Iterator[tuple[str, str]]:
    """A verdict's word counts if it stands by itself, in the message's first or last line."""
    alone = _VERDICT_ALONE.fullmatch(line) if len(line) < _SHORT_LINE else None
    # `LOST - who is Ann?` by a quotation is about that passage.
    is_last = line == lines[-1] and not "".join(lines[-2:-1]).endswith(("”", '"'))
    for found in [alone] if alone else _VERDICT_WORD.finditer(sentence):
        verdict = as_verdict(found[found.lastindex or 0])
        if verdict not in subject.verdicts:
            continue
        lead, rest = ("", "") if alone else (sentence[: found.start()], sentence[found.end() :])
        is_plain = _VERDICT_LEAD.fullmatch(lead) and re.match(r"\s*(?:[^\w\s?/]|$)", rest)
        is_torn = _VERDICT_WORD.search(rest) or "?" in rest
        # Anyone may start with `OK`, so it is a verdict only if it is all that they say.
        is_filler = verdict == "OK" and not (alone and len(lines) == 1)
        is_at_an_edge = (line == lines[0] or is_last) and not _QUOTATION.search(line)
        if is_plain and is_at_an_edge and not (is_torn or is_filler or subject.is_beta):
            yield VERDICT, verdict
        elif not _DENIED.search(lead[-20:]):
            yield MAYBE_AGAINST if verdict == subject.verdicts[-1] else MAYBE_SCORE, ""


def as_verdict(typed: str) -> str:
    """A verdict as the journal spells it."""
    spelt = "-".join(typed.upper().replace("OKAY", "OK").replace("_", " ").split())
    return spelt.removeprefix("ALL-")
