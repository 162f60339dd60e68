"""Traces that careless drafting leaves in the words themselves."""

import re
from collections.abc import Iterable, Iterator, Mapping

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.patterns import regex
from vellum.core.wording import sentence_case, shortened
from vellum.desks.book.cast.english import FUNCTION_WORDS
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.scan import Scan

LONG_SENTENCE = 20
LONG_PARAGRAPH = 15
_SENTENCE_END = regex(r"[.!?。！？](?:(?<=[。！？])|[”’\"'»]*(?: |$))")
_WORK = r"(?:chapter|scene|draft|revision|rewrite|version|passage|continuation|excerpt)"
_CANNOT = r"i(?: can[’']?t| cannot| won[’']t|(?:[’']m| am) (?:not able|unable) to)"
_HERE = r"(?:here(?:[’']s| is)|below is)"
_OFFER = r"(?:i[’']ll|i will|i can|let me|i(?:[’']d| would) be (?:happy|glad) to)"
_REWORKED = r"(?:revised|rewritten|expanded|updated|polished|edited|requested)"
_OPENS = regex(
    "|".join(
        (
            # I'm sorry, but I can't continue this chapter
            rf"i(?:[’']m sorry| am sorry| apologi[sz]e),? but {_CANNOT} (?:(?:help|assist) with"
            rf" th(?:is|at)\b|(?:write|continue|generate) (?:with )?th(?:is|at) (?:{_WORK}|story))",
            # I can't help with that.
            rf"{_CANNOT} (?:help|assist) with th(?:is|at)\.$",
            # Certainly! Here is the next chapter
            r"(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|great|got it|understood"
            rf"|no problem)[!,.—–] ?(?:{_HERE}|{_OFFER} (?:write|draft|continue|revise|help))"
            rf"[^.!?]{{0,60}}\b(?:{_WORK}|your (?:story|novel|book|manuscript))\b",
            # Here is the opening scene:
            rf"{_HERE} (?:[\w,-]+ ){{0,4}}{_WORK}\b[^.!?]{{0,100}}:$",
            # Here is the revised chapter
            rf"{_HERE} (?:the|an?|your|my) (?:{_REWORKED} {_WORK}|(?:\w+ )?(?:draft|continuation)"
            r" of (?:chapter|your|the (?:next )?(?:chapter|scene|story)))",
            # Here is the scene you asked for
            rf"{_HERE} [^.!?]{{0,40}}\b{_WORK}\b[^.!?]{{0,40}}\b(?:as requested|you (?:asked for"
            r"|requested)|your (?:story|novel|outline|manuscript))",
            # I'd be happy to continue your story
            rf"i(?:[’']d| would) be (?:happy|glad) to (?:help|write|continue|draft)\b.{{0,60}}"
            rf"\b(?:{_WORK}|your (?:story|novel|manuscript))\b",
            # I've revised the chapter as requested
            rf"i(?:[’']ve| have) (?:{_REWORKED}|drafted|written) (?:the|this|your) {_WORK}"
            r"[^.!?]{0,60}\b(?:as requested|you (?:asked|requested)"
            r"|your (?:outline|notes|feedback))",
            r"(?:would you like|do you want) me to (?:continue|revise|expand|adjust|rewrite)\b",
            rf"i hope this (?:helps[.!]|{_WORK} (?:captures|meets|works|helps|fits))",
        )
    ),
    re.IGNORECASE,
)
_ANYWHERE = {
    ("ai", "model"): r"\bas an? (?:ai(?: model| assistant)?|(?:ai |large )?language model),? i\b",
    ("request",): rf"\b{_CANNOT} (?:(?:help|assist|proceed|continue|comply) with|fulfill?)"
    r" (?:this|that|your) request",
    ("content",): rf"\b{_CANNOT} (?:write|create|generate|produce|provide) (?:[\w,-]+ ){{0,4}}"
    r"content\b",
    ("me know if",): r"\blet me know if you(?:[’']d| would)? (?:like|want|need) (?:me to"
    r" (?:continue|revise|adjust|expand|rewrite)|any (?:\w+ )?(?:changes|revisions|adjustments"
    r"|edits))",
}
"""Each is tried only in a chapter that holds one of its cues."""


def _breaks_off(text: str) -> bool:
    """Whether a paragraph ends in a word, or in punctuation that leads on."""
    return text[-1:].isalnum() or text.endswith(
        (",", ";", "，", "、", "“", "‘", "(", "«", "「", " Mr.", " Mrs.", " Ms.")
    )


def _is_caption(text: str) -> bool:
    """Whether it is a signature, a date or a closing line, which needs no stop."""
    words = text.split()
    last = words[-1].rstrip(".").lower()
    if len(words) > 8 or text[0].islower() or re.search(r"[a-z]{3}[.!?]|[“”‘\"]", text):
        return False
    leads_on = last in ("i", "mr", "mrs", "ms") or last in FUNCTION_WORDS
    return last[-1:].isdigit() or (words[-1][0].isupper() and not leads_on)


@rule("truncated", "prose", Severity.WARNING, confidence="judgment")
def truncated(chapter: Chapter, scan: Scan) -> Iterator[Fault]:
    """A chapter ends in mid-sentence.

    A model that runs out of room stops wherever it is. A dash, an ellipsis, verse, a signature
    and a closing line such as “The End” are all taken as meant.
    """
    blocks = (b for b in reversed(chapter.prose.blocks) if b.kind not in (Kind.NOTE, Kind.BREAK))
    paragraphs = scan.paragraphs
    if not paragraphs:
        return
    *earlier, (block, text) = paragraphs
    ends_chapter = block is next(blocks)
    if not ends_chapter or not _breaks_off(text):
        return
    words = text.split()
    set_apart = block.text[0] in "*_" and block.text[-1] == block.text[0]
    # Some languages, and some authors, end no paragraph with a stop.
    is_habit = sum(_breaks_off(other) for _, other in earlier) * 2 > max(len(earlier), 2)
    if not (_is_caption(text) or set_apart or is_habit):
        ending = " ".join(words[-8:])[-60:]
        yield Fault(
            f"craft:{chapter.id}-truncated",
            Location(chapter.file, block.line + block.text.count("\n"), ending),
            f"{sentence_case(chapter.name)} ends in mid-sentence: “…{ending}”.",
            "Finish the sentence, or put `<!-- voice:skip -->` in the paragraph.",
            scope=chapter.number,
            facts=ending,
        )


@rule("assistant-voice", "voice", Severity.WARNING, confidence="judgment")
def assistant_voice(chapter: Chapter, scan: Scan) -> Iterator[Fault]:
    """A model's refusal, chat preamble or sign-off stands in the narration.

    Only English phrases are known. A character may say any of them in quoted speech.
    """
    patterns = [
        re.compile(pattern, re.IGNORECASE)
        for cues, pattern in _ANYWHERE.items()
        if any(_is_cued(scan, cue) for cue in cues)
    ]
    for start, line in zip(scan.starts, scan.lines, strict=False):
        tried = (_OPENS.match(line), *(pattern.search(line) for pattern in patterns))
        for match in filter(None, tried):
            if scan.is_narrated(start + match.start()):
                quote = shortened(match[0])
                yield Fault(
                    f"craft:{chapter.id}-assistant-voice",
                    scan.place(start + match.start(), quote),
                    f"“{quote}” is an assistant talking, not the story.",
                    "Delete it, or put `<!-- voice:skip -->` in the paragraph.",
                    scope=chapter.number,
                    facts=quote,
                )
                break


def _is_cued(scan: Scan, cue: str) -> bool:
    if " " in cue:
        return cue in scan.text
    return cue in scan.counts or cue.upper() in scan.counts


def _passages(scan: Scan) -> list[tuple[int, list[str]]]:
    """Each paragraph's line and its passages: itself, then its sentences, if long enough."""
    return [
        (block.line, [text, *_sentences(text)] if len(text) >= LONG_PARAGRAPH else [])
        for block, text in scan.paragraphs
    ]


def _sentences(text: str) -> list[str]:
    return [s for s in _SENTENCE_END.split(text) if len(s) >= LONG_SENTENCE and s != text]


def _distinct(scan: Scan) -> tuple[set[str], set[str]]:
    """The set of a chapter's passages, and the set of those that it holds twice."""
    once: set[str] = set()
    twice: set[str] = set()
    for _, found in scan.remember(_passages):
        for passage in found:
            if passage in once:
                twice.add(passage)
            else:
                once.add(passage)
    return once, twice


@rule("repeated-passage", "prose", Severity.SUGGESTION, confidence="judgment")
def repeated_passage(
    book: Book, scans: Mapping[int, Scan], chapters: Iterable[Chapter]
) -> Iterator[Fault]:
    """A paragraph of 15 words or more, or a sentence of 20, stands twice in the book.

    A model that loses its place says things again, and so does a slip of cut and paste. Verse
    and block quotations may repeat. Mark a refrain with `<!-- voice:skip -->`.
    """
    seen: set[str] = set()
    repeated: set[str] = set()
    for scan in scans.values():
        once, twice = scan.remember(_distinct)
        repeated |= twice | (once & seen)
        seen |= once
    repeated = {passage for passage in repeated if count_words(passage) >= LONG_PARAGRAPH}
    holding = {n: s for n, s in scans.items() if repeated & s.remember(_distinct)[0]}
    places: dict[str, list[tuple[int, int]]] = {}
    for number, scan in holding.items():
        for line, found in scan.remember(_passages):
            for index, passage in enumerate(found):
                if passage not in repeated:
                    continue
                is_paragraph = index == 0
                if is_paragraph or count_words(passage) >= LONG_SENTENCE:
                    places.setdefault(passage, []).append((number, line))
    for chapter in chapters:
        if chapter.number in holding:
            own = holding[chapter.number].remember(_passages)
            yield from _repeats(book, chapter, own, places)


def _repeats(
    book: Book,
    chapter: Chapter,
    own: list[tuple[int, list[str]]],
    places: dict[str, list[tuple[int, int]]],
) -> Iterator[Fault]:
    """Yields one fault for each run of repeated paragraphs. The first of two here is no fault."""
    in_run = False
    seen: set[str] = set()
    for line, found in own:
        repeat = None
        for passage in filter(places.__contains__, found):
            first, last = places[passage][0], places[passage][-1]
            if passage in seen or first[0] != chapter.number:
                repeat = repeat or (passage, first)
            elif last[0] != chapter.number:
                repeat = repeat or (passage, last)
            seen.add(passage)
        if repeat and not in_run:
            passage, (number, other_line) = repeat
            quote = shortened(passage, 60)
            where = "this chapter" if number == chapter.number else book.chapter_name(number)
            yield Fault(
                f"craft:{chapter.id}-repeated-passage",
                Location(chapter.file, line, quote),
                f"“{quote}” also stands at line {other_line} of {where}.",
                "Cut one of them, or put `<!-- voice:skip -->` in the paragraph.",
                scope=chapter.number,
                facts=quote,
            )
        in_run = repeat is not None
