"""Reads one of novelWriter's documents, whose markup is like Markdown but is not."""

import re
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.desks.book.importing.passages import SourceText, is_blank, make_passage, note_passage
from vellum.desks.book.importing.projects.tree import Level, Node, private_passage
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.comments import ENDS_A_SENTENCE
from vellum.desks.book.prose.inline import TextRun, plain

_HEADING = regex(r"(#{1,4})(!?) +(.*)")
_LEVELS = {1: Level.PART, 2: Level.CHAPTER, 3: Level.SCENE, 4: Level.SCENE}
_COMMENT = regex(r"(?i)%\s*(?:(synopsis|short|footnote)(?:\.(\w+))?\s*:)?\s*(.*)")
_SPACING = regex(r"(?i)\[(?:new ?page|vspace(?::\d+)?)\]")
_ALIGNED = regex(r"(>{0,2}) ?(.*?) ?(<{0,2})")
_INLINE = regex(
    r"""(?ix)
      \\ (?P<escaped> [*_~=\[\]<>\\] )
    | \[ (?P<closes> /? ) (?P<code> [bisum] | su[pb] ) \]
    | \[ footnote: (?P<footnote> \w+ ) \]
    | \[ field: (?P<field> \w+ ) \]
    | (?P<line> \[br\] \n? )
    | (?<![^\W_]) (?P<mark> \*\* | ~~ | == | _ | \* ) (?! \s | (?P=mark) )
      (?P<inner> (?: (?! \W (?P=mark) [^\W_] ) . )+? )   # It holds no second opening mark.
      (?<![\s\\]) (?P=mark) (?![^\W_])
    """
)
_STYLES = {
    "b": "strong", "**": "strong", "i": "em", "_": "em", "*": "em", "s": "s", "~~": "s",
    "u": "u", "sup": "sup", "sub": "sub",
}  # fmt: skip


class DocumentReader:
    """Cuts a document at its headings, into a node for each."""

    def __init__(self, name: str, source: SourceText) -> None:
        self._source = source
        self._nodes = [Node(name)]
        self._lines: list[str] = []
        self._footnotes: dict[str, str] = {}
        self._cited: dict[str, Node] = {}
        self.title = ""
        """The book's, if the document is its title page."""

    def read(self, text: str) -> list[Node]:
        """Its nodes. Text above any heading comes first, under the document's name."""
        for line in text.split("\n"):
            self._line(line.rstrip())
        self._end_paragraph()
        for key, node in list(self._cited.items()):
            node.passages.append(note_passage(key, [self._runs(self._footnotes.pop(key, ""))]))
            self._source.words += node.passages[-1].words
        self._nodes[-1].notes += [("Unused footnote", text) for text in self._footnotes.values()]
        above, *rest = self._nodes
        if rest and not above.own_words:
            rest[0].passages[:0] = above.passages
            rest[0].notes[:0] = above.notes
            return rest
        return self._nodes

    def _line(self, line: str) -> None:
        if line.startswith("%"):
            self._comment(line)
        elif line.startswith("@"):
            self._reference(line)
        elif heading := _HEADING.fullmatch(line):
            self._end_paragraph()
            self._heading(len(heading[1]), heading[3], is_special=bool(heading[2]))
        elif not line or _SPACING.fullmatch(line):
            self._end_paragraph()
        else:
            self._lines.append(line)

    def _heading(self, depth: int, typed: str, *, is_special: bool) -> None:
        # Before `##!`, a star marked a chapter that has no number.
        title = " ".join(plain(list(self._runs(re.sub(r"^\*(?!.*\*)", "", typed)))).split())
        if depth == 1 and is_special:
            self.title = title
            self._nodes.append(Node(title, level=Level.PAGE))
        else:
            self._nodes.append(Node(title, level=_LEVELS[depth]))

    def _comment(self, line: str) -> None:
        comment = _COMMENT.fullmatch(line)
        if comment is None or line.startswith("%%~"):
            return
        kind, key, text = (comment[1] or "").lower(), comment[2], comment[3]
        if kind == "footnote" and key:
            self._footnotes[key] = text
        elif kind:
            self._nodes[-1].notes.append(("Synopsis", text))
        elif text.strip("~ "):
            self._nodes[-1].passages.append(private_passage(text.lstrip("~ ")))

    def _reference(self, line: str) -> None:
        key, _, value = line.partition(":")
        tags = [tag.strip() for tag in value.split(",") if tag.strip()]
        node = self._nodes[-1]
        if key == "@pov" and tags:
            node.pov = tags[0]
        if key in ("@pov", "@char", "@focus"):
            node.cast += tags
        elif key == "@mention":
            node.mentions += tags
        elif tags and key != "@tag":
            node.notes.append((key[1:].strip().capitalize(), ", ".join(tags)))

    def _end_paragraph(self) -> None:
        lines = [match for line in self._lines if (match := _ALIGNED.fullmatch(line))]
        self._lines = []
        kind = Kind.QUOTE if lines and lines[0][1] == ">" else Kind.PARAGRAPH
        texts = [line[2] for line in lines]
        # Some authors leave no blank line between paragraphs. Verse seldom ends every line so.
        is_prose = all(ENDS_A_SENTENCE.search(text[-9:]) for text in texts)
        for text in texts if is_prose else ["\n".join(texts)]:
            runs = list(self._runs(text))
            if not is_blank(runs):
                passage = make_passage(kind, runs)
                self._source.words += passage.words
                self._nodes[-1].passages.append(passage)

    def _runs(self, text: str, styles: tuple[str, ...] = ()) -> Iterator[TextRun]:
        done = 0
        for mark in _INLINE.finditer(text):
            yield TextRun(text[done : mark.start()], styles)
            done = mark.end()
            if mark["escaped"] or mark["line"]:
                yield TextRun(mark["escaped"] or "\n", styles)
            elif mark["footnote"]:
                self._cited.setdefault(mark["footnote"], self._nodes[-1])
                yield TextRun("", note=mark["footnote"])
            elif mark["field"]:
                self._source.lost.append(f"the field {mark[0]}, which novelWriter fills in")
            elif mark["mark"]:
                yield from self._runs(mark["inner"], (*styles, _STYLES.get(mark["mark"], "")))
            elif style := _STYLES.get(mark["code"].lower()):
                others = tuple(each for each in styles if each != style)
                styles = others if mark["closes"] else (*others, style)
        yield TextRun(text[done:], styles)
