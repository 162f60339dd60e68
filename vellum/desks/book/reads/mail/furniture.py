"""Tells a reader's own lines from earlier mail, signatures and the form's own sentences."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from vellum.core.patterns import regex

_FLAGS = re.IGNORECASE | re.VERBOSE
_PROMPT = "\0"
_QUOTE_MARKS = regex(r"[ \t]*(?:>[ \t]?)+")
_HEADER = regex(
    r"\*?(from|to|cc|bcc|sent|date|subject|reply-to|attachments|von|an|gesendet|betreff|de|à"
    r"|envoyé|objet|para|enviado|asunto) ?:\*? ",
    re.IGNORECASE,
)
_EARLIER_MAIL = regex(
    r"-{2,}\ ?(original|forwarded)\ message\ ?-{2,} | begin\ forwarded\ message:", _FLAGS
)
# `On 3 May 2026, Jo wrote:`, but not the reader's own `On page 3 you wrote:`.
_ATTRIBUTION = regex(
    r"""
    (?= .* (?: \b20\d\d\b | \d:\d\d | @ | \d/\d\d?/\d ) ) (?! .* \b you \ wrote )
    (?: (?: on | le | am | el | il | op | em | den ) \ .* | .* @ .* )
    \b (?: wrote | a\ écrit | schrieb | escribió | ha\ scritto | schreef | escreveu | skrev ) \b
    .{0,100} :
    """,
    _FLAGS,
)
_DEVICE = regex(
    r"""(?: sent\ (?:from|with|via|using)\ (?:my\ )? .{0,20}
            (?:phone|ipad|android|mail|outlook|galaxy|device|tablet|mobile) .{0,40}
          | get\ outlook\ for\ .* | _{8,} )""",
    _FLAGS,
)
_GREETING = regex(r"(?i:hi|hey|hello|dear|hiya)(?: (?:there|again|all|[A-Z][\w.'’-]*)){0,3}[,!.:]*")
_SIGN_OFF = regex(
    r"""(?: (?:all\ the\ )?best (?:\ wishes)? | (?:(?:best|kind|warm)\ )?regards | cheers | warmly
          | (?:many\ )?thanks (?:\ again)? | (?:lots\ of\ |much\ )?love | yours | sincerely | x+o* )
        [,!.]*""",
    _FLAGS,
)
_NAME = regex(r"(?:[A-Z][\w.'’-]* ?){1,2}x*")
_SIGNED = regex(rf"(?ix:{_SIGN_OFF.pattern})(?<=,) {_NAME.pattern}")
# What no signature holds: a quotation, a chapter, a score, a postscript or a whole sentence.
_SAYS_MORE = regex(
    r"""["“] | \bch(?:apter)?\.?\ ?\d | /\ ?10\b | \bp\.?s\b | :\ ?\d\d?(?!\d|\ \d)
        | (?:\S+\ ){3}\S+[.!?]$ | ^[-*•]\ | \b(?:engaged|stalled|lost|ok|typo|gave\ up)\b""",
    _FLAGS,
)
_SIGNATURE_LINES = 8
_LONGEST_ATTRIBUTION = 300


class Whose(Enum):
    OWN = auto()
    BOOK = auto()
    """The reader quotes it from the book, after a `>`."""
    EARLIER = auto()
    """It belongs to an earlier mail."""
    PROMPT = auto()
    """One of the form's sentences stood here."""


class MailLine(NamedTuple):
    whose: Whose
    text: str


def mail_lines(
    text: str,
    prompts: Mapping[str, str],
    is_in_book: Callable[[str], bool],
    *,
    with_quoted: bool = False,
) -> list[MailLine]:
    """A message's lines, without its headers, greeting and signature.

    `prompts` has each of the form's sentences, with the line that is to stand for it, if any.
    `with_quoted` takes earlier mail for the reader's own, who answered inside it.
    """
    lines = _without_headers(_without_prompts(text.replace(_PROMPT, ""), prompts).split("\n"))
    sorted_lines = list(_sorted(lines, is_in_book))
    if with_quoted:
        own = {Whose.EARLIER: Whose.OWN}
        sorted_lines = [MailLine(own.get(whose, whose), line) for whose, line in sorted_lines]
    return _without_courtesies(sorted_lines)


def _without_prompts(text: str, prompts: Mapping[str, str]) -> str:
    """Marks where each prompt stood, however it has been wrapped, quoted or punctuated since."""
    for prompt, stand_in in prompts.items():
        words = r"\W{1,20}".join(map(re.escape, re.findall(r"\w+", prompt)))
        # The author's own question may end in an emoji, which is no part of the answer.
        ending = re.escape(re.split(r"\w", prompt)[-1])
        pattern = rf"(?mi)^([ \t>]*+)[*_]*{words}(?!\w)(?:{ending})?[^\w\s]*[ \t]*"
        text = re.sub(pattern, rf"\1{_PROMPT}\n\g<1>{stand_in}", text)
    return text


def _without_headers(lines: list[str]) -> list[str]:
    """Drops the `From:` and `Subject:` lines that were copied along with a mail."""
    start = next((at for at, line in enumerate(lines) if line.strip()), 0)
    return lines[start + _headers_at(lines, start) :]


def _headers_at(lines: Sequence[str], start: int) -> int:
    """How many lines of headers start here. One alone is the reader's own."""
    end = start
    while end < len(lines) and _HEADER.match(_unmarked(lines[end])):
        end += 1
    return end - start if end - start > 1 else 0


def _unmarked(line: str) -> str:
    marks = _QUOTE_MARKS.match(line)
    return line[marks.end() :] if marks else line


def _attribution_at(lines: Sequence[str], start: int) -> int:
    """How many lines say here who wrote the mail that follows. They may have been wrapped."""
    for length in (1, 2):
        joined = " ".join(_unmarked(line).strip() for line in lines[start : start + length])
        if len(joined) < _LONGEST_ATTRIBUTION and _ATTRIBUTION.fullmatch(joined):
            return 0 if length == 2 and _attribution_at(lines, start + 1) else length
    return 0


def _sorted(lines: list[str], is_in_book: Callable[[str], bool]) -> Iterator[MailLine]:
    is_reply = any(_PROMPT in line and _QUOTE_MARKS.match(line) for line in lines)
    is_history, at = False, 0
    while at < len(lines):
        line = lines[at]
        is_marked = bool(_QUOTE_MARKS.match(line))
        opens_mail = _attribution_at(lines, at) or _headers_at(lines, at)
        if opens_mail or _EARLIER_MAIL.fullmatch(line.strip()):
            at += opens_mail or 1
            following = next((lines[n] for n in range(at, len(lines)) if lines[n].strip()), "")
            # Outlook puts no mark before the lines of earlier mail, which run to the end.
            is_history = is_history or not (is_marked or _QUOTE_MARKS.match(following))
            is_reply = True
            continue
        end = at + 1
        while is_marked and end < len(lines) and _QUOTE_MARKS.match(lines[end]):
            end += 1
        if is_history:
            yield from (_line(Whose.EARLIER, _unmarked(each)) for each in lines[at:end])
        elif is_marked:
            is_answered = any(each.strip() for each in lines[end : end + 3])
            yield from _quoted(lines[at:end], is_in_book, is_answered, is_reply)
        elif not _DEVICE.fullmatch(line.strip()):
            yield _line(Whose.OWN, line)
        at = end


def _quoted(
    block: list[str], is_in_book: Callable[[str], bool], is_answered: bool, is_reply: bool
) -> Iterator[MailLine]:
    """Sorts some lines that start with `>` into quotations of the book and earlier mail."""
    paragraphs = [list(each) for _, each in groupby(block, lambda n: bool(_unmarked(n).strip()))]
    texts = [" ".join(map(_unmarked, each)).strip() for each in paragraphs]
    is_all_book = all(is_in_book(text) for text in texts if text)
    # With no sign of earlier mail, what is quoted and then remarked on is meant for the book's.
    is_misquoted = is_answered and not is_reply and len(block) <= 4 and texts[-1][-1:] not in ":?"
    if is_all_book or is_misquoted:
        yield from (MailLine(Whose.BOOK, line) for line in block)
    else:
        yield from (_line(Whose.EARLIER, _unmarked(line)) for line in block)


def _line(whose: Whose, text: str) -> MailLine:
    return MailLine(Whose.PROMPT, "") if _PROMPT in text else MailLine(whose, text)


def _without_courtesies(lines: list[MailLine]) -> list[MailLine]:
    own = [at for at, line in enumerate(lines) if line.whose is Whose.OWN and line.text.strip()]
    dropped = {at for at in own[:1] if _GREETING.fullmatch(lines[at].text.strip())}
    for index in range(max(len(own) - _SIGNATURE_LINES, 0), len(own)):
        first, *rest = (lines[at].text.strip() for at in own[index:])
        signs_off = _SIGN_OFF.fullmatch(first) and (not rest or len(rest[0].split()) <= 3)
        if (first == "--" or signs_off) and not any(map(_SAYS_MORE.search, rest)):
            dropped.update(own[index:])
            break
        # A postscript may follow, so only the sign-off and the name go.
        if _SIGNED.fullmatch(first):
            dropped.add(own[index])
        elif signs_off and first.endswith(",") and rest and _NAME.fullmatch(rest[0]):
            dropped.update(own[index : index + 2])
    return [line for at, line in enumerate(lines) if at not in dropped]
