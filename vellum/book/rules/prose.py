"""Marks that careless drafting leaves in the words themselves."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from vellum.book.chapter import Chapter
from vellum.book.project import Book
from vellum.book.prose.blocks import Block, Kind
from vellum.book.prose.counting import count_words
from vellum.book.prose.dialogue import speeches
from vellum.book.prose.inline import for_counting
from vellum.core.finding import Location, Severity
from vellum.core.rule import Fault, rule
from vellum.core.wording import sentence_case, shortened

LONG_SENTENCE = 20
LONG_PARAGRAPH = 15
_SKIP = re.compile(r"<!--\s*voice:\s*skip\s*-->", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?][”’\"'»]* |[。！？]")
_WORK = r"(?:chapter|scene|draft|revision|rewrite|version|passage|continuation)"
_CANNOT = r"i(?: can[’']?t| cannot| won[’']t|(?:[’']m| am) (?:not able|unable) to)"
_ASSISTANT = re.compile(
    "|".join(
        (
            r"\bas an? (?:ai(?: model| assistant)?|(?:ai |large )?language model),? i\b",
            rf"\b{_CANNOT} (?:help|assist|proceed|continue) with (?:this|that|your) request",
            rf"\b{_CANNOT} (?:fulfill? (?:this|that|your) request|(?:write|create|generate|produce"
            r"|provide) (?:[\w,-]+ ){0,4}content\b)",
            rf"^i(?:[’']m sorry| am sorry| apologi[sz]e),? but {_CANNOT} (?:(?:help|assist) with"
            rf" th(?:is|at)\b|(?:write|continue|generate) (?:with )?th(?:is|at) (?:{_WORK}|story))",
            rf"^{_CANNOT} (?:help|assist) with th(?:is|at)\.$",
            r"^(?:sure|certainly|of course|absolutely|okay|great)[!,.—] ?(?:here(?:[’']s| is)|below"
            rf" is|i[’']ll (?:write|draft)|i[’']d be happy to)\b[^.!?]{{0,60}}\b{_WORK}\b",
            rf"^(?:here(?:[’']s| is)|below is) (?:[\w,-]+ ){{0,4}}{_WORK}\b[^.!?]{{0,80}}:$",
            rf"^(?:here(?:[’']s| is)|below is) (?:the|a|your) (?:revised|rewritten) {_WORK}",
            r"\blet me know if you(?:[’']d| would)? (?:like|want|need) (?:me to (?:continue|revise"
            r"|adjust|expand|rewrite)|any (?:\w+ )?(?:changes|revisions|adjustments|edits))",
            r"^(?:would you like|do you want) me to (?:continue|revise|expand|adjust|rewrite)\b",
            rf"^i hope this (?:helps[.!]|{_WORK} (?:captures|meets|works|helps|fits))",
        )
    )
)


def skipped_lines(chapter: Chapter) -> set[int]:
    """Those of each paragraph that holds `<!-- voice:skip -->`, or follows it."""
    body, lines = chapter.document.body, set[int]()
    if not _SKIP.search(body):
        return lines
    line, carried = chapter.document.body_line, False
    for piece in re.split(r"(\n\s*\n)", body):
        last = line + piece.count("\n")
        if piece.strip():
            if carried or _SKIP.search(piece):
                lines.update(range(line, last + 1))
            carried = not _SKIP.sub("", piece).strip()
        line = last
    return lines


def _paragraphs(chapter: Chapter) -> Iterator[tuple[Block, str]]:
    skipped = skipped_lines(chapter)
    for block in chapter.prose.blocks:
        if block.kind is Kind.PARAGRAPH and block.line not in skipped:
            unemphasised = for_counting(block.text).replace("*", "").replace("_", "")
            yield block, " ".join(unemphasised.split())


def _breaks_off(text: str) -> bool:
    return text[-1:].isalpha() or text.endswith((",", ";", "，", "、", "“", "(", "«", "「"))


@rule("truncated", "prose", Severity.WARNING, confidence="judgment")
def truncated(chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A chapter ends in mid-sentence.

    A model that runs out of room stops wherever it is. A dash, an ellipsis, verse, a signature
    and a closing line such as “The End” are all taken as meant.
    """
    for chapter in chapters:
        blocks = [b for b in chapter.prose.blocks if b.kind not in (Kind.NOTE, Kind.BREAK)]
        paragraphs = list(_paragraphs(chapter))
        if not paragraphs or paragraphs[-1][0] is not blocks[-1]:
            continue
        *earlier, (block, text) = paragraphs
        words = text.split()
        is_caption = len(words) <= 8 and all(w[0].isupper() for w in words[-1:] + words[:1])
        set_apart = block.text[0] in "*_" and block.text[-1] == block.text[0]
        # Some languages, and some authors, end no paragraph with a stop.
        is_habit = sum(_breaks_off(other) for _, other in earlier) * 2 > max(len(earlier), 2)
        if _breaks_off(text) and not (is_caption or set_apart or is_habit):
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
def assistant_voice(chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A model's refusal, chat preamble or sign-off stands in the narration.

    Only English phrases are known. A character may say any of them in quoted speech.
    """
    for chapter in chapters:
        for block, text in _paragraphs(chapter):
            match = _ASSISTANT.search(lowered := text.lower())
            if match and not any(match[0] in speech for speech in speeches([lowered])):
                quote = shortened(text[match.start() : match.end()])
                yield Fault(
                    f"craft:{chapter.id}-assistant-voice",
                    Location(chapter.file, block.line, quote),
                    f"“{quote}” is an assistant talking, not the story.",
                    "Delete it, or put `<!-- voice:skip -->` in the paragraph.",
                    scope=chapter.number,
                    facts=quote,
                )


def _passages(text: str) -> list[str]:
    """A paragraph and its sentences, less those that are too short to be worth counting."""
    sentences = _SENTENCE_END.split(f"{text} ")
    whole = [text] if len(text) >= LONG_PARAGRAPH else []
    return whole + [s for s in sentences if len(s) >= LONG_SENTENCE and s != whole[0]]


@rule("repeated-passage", "prose", Severity.SUGGESTION, confidence="judgment")
def repeated_passage(book: Book, chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A paragraph of 15 words or more, or a sentence of 20, stands twice in the book.

    A model that loses its place says things again, and so does a slip of cut and paste. Verse
    and block quotations may repeat. Mark a refrain with `<!-- voice:skip -->`.
    """
    passages = {
        number: [(block.line, _passages(text)) for block, text in _paragraphs(chapter)]
        for number, chapter in book.chapters.items()
    }
    counts = Counter(p for own in passages.values() for _, found in own for p in found)
    places: dict[str, list[tuple[int, int]]] = {}
    for number, own in passages.items():
        for line, found in own:
            for index, passage in enumerate(found):
                least = LONG_SENTENCE if index else LONG_PARAGRAPH
                if counts[passage] > 1 and (passage in places or count_words(passage) >= least):
                    places.setdefault(passage, []).append((number, line))
    for chapter in chapters:
        yield from _repeats(chapter, passages[chapter.number], places)


def _repeats(
    chapter: Chapter, own: list[tuple[int, list[str]]], places: dict[str, list[tuple[int, int]]]
) -> Iterator[Fault]:
    """One fault for a run of repeated paragraphs. The first of two in a chapter is no fault."""
    in_run, seen = False, set[str]()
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
            quote, (number, other_line) = shortened(repeat[0], 60), repeat[1]
            where = "this chapter" if number == chapter.number else f"chapter {number}"
            yield Fault(
                f"craft:{chapter.id}-repeated-passage",
                Location(chapter.file, line, quote),
                f"“{quote}” also stands at line {other_line} of {where}.",
                "Cut one of them, or put `<!-- voice:skip -->` in the paragraph.",
                scope=chapter.number,
                facts=quote,
            )
        in_run = repeat is not None
