"""Sets prose as Markdown that any CommonMark reader shows as the author meant it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Kind, split_blocks
from vellum.desks.book.prose.inline import (
    SMALL_CAPITALS,
    TextRun,
    parse_runs,
    ruby_marks,
    style_changes,
    without_controls,
)
from vellum.desks.book.prose.page import Page

_DELIMITERS = {"em": "*", "strong": "**", "s": "~~"}
_AS_TAGS = {"em": "i", "strong": "b", "s": "del"}
_INLINE_MARKUP = regex(
    r"""
      [\\*`]
    | (?<!\w) _ | _ (?!\w)      # An underscore, unless it is within a word.
    | ~ (?=~)                   # ~~struck out~~
    | (?<=\]) [(:{]             # [a](link)   [a]: definition   [a]{.smallcaps}
    | \[ (?= [\^\[] )           # [^note]   [[wiki link]]
    | & (?= \#? \w+ ; )         # &amp;
    | = (?<!==) (?= = [^\s=>] [^=]* == )        # ==highlight==
    | \^ (?= \[ | [A-Za-z-]* \d [\w-]* $ )      # ^[a footnote]   ^a1b2c3
    | \{ (?= :? [ ]* [.\#] [^\W\d] | -\} | [a-z:-]+ = )     # {#id .class}
    | % (?=%)                   # %% comment %%
    | < (?= [!?/]                               # <!--   </i>
          | [^\s<>]* [:@] [^\s<>]* >            # <https://example.org>
          | [A-Za-z] [\w-]* (?: \s+ [A-Za-z_:] [^<>]* | \s* /? ) (?: > | $ )    # <a href>   <br/>
        )
    """,
    re.VERBOSE,
)
_SIGNS_OF_MARKUP = "][\\*`_~&%<=^{"
"""All markup holds one of these, and they are far quicker to look for."""
_BRACKET = regex(r"\\.|([][]|^\^)")
_LINE_OPENERS = regex(
    r"""
    ^ ( \d{1,9} (?= [.)] (?: \s | $ ) )     # 1. a numbered list
      | (?= [-+] (?: \s | $ )               # - a list
          | [-=]+ \s* $                     # === under a heading
          | [#>]                            # a heading or a quotation
          | [|] | :::                       # a table or a div
          | \{ [a-z]+ [:}]                  # {pagebreak}
          | \[!                             # a callout
        )
      )
    """,
    re.VERBOSE | re.MULTILINE,
)


def escaped(text: str) -> str:
    """The text with a backslash before whatever would be markup within a line."""
    text = without_controls(text)
    has_sign = any(map(text.__contains__, _SIGNS_OF_MARKUP))
    return _INLINE_MARKUP.sub(r"\\\g<0>", text) if has_sign else text


def one_line(text: str) -> str:
    """The text escaped, with each run of whitespace as one space."""
    return escaped(" ".join(text.split()))


def plain_paragraph(text: str) -> str:
    """One line of text with no styles, as a paragraph."""
    text = escaped(text)
    return text.strip() if text[:1].isalpha() else _line_safe(text)


def quoted(text: str) -> str:
    """Someone's own words as a block quotation, with any markup in them disarmed."""
    lines = _line_safe(escaped(text)).split("\n")
    return "\n".join(f"> {line}".rstrip() for line in lines)


def as_comment(text: str) -> str:
    """The text as a private comment on one line."""
    return f"<!-- {re.sub('-{2,}', '—', ' '.join(without_controls(text).split()))} -->"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table with its cells escaped. None is an empty cell."""

    def line(cells: Sequence[object]) -> str:
        shown = ("" if cell is None else one_line(str(cell)).replace("|", "\\|") for cell in cells)
        return f"| {' | '.join(shown)} |"

    return "\n".join([line(header), "|" + "---|" * len(header), *map(line, rows)])


def _line_safe(text: str) -> str:
    """Escapes whatever would open a list, a heading or a quotation at the start of a line."""
    text = "\n".join(line.strip() for line in text.split("\n"))
    is_safe = "\n" not in text and not _LINE_OPENERS.match(text)  # Far quicker than a search.
    return text if is_safe else _LINE_OPENERS.sub(r"\1\\", text)


def _with_safe_breaks(text: str) -> str:
    """Writes line breaks as `<br>` if a backslash would be misread.

    That is so where a line ends in a backslash of its own, or the next would open a paragraph.
    """
    is_unclear = "\n" in text and ("\\\\\n" in text or len(split_blocks(text, 1)) > 1)
    return text.replace("\\\n", "<br>") if is_unclear else text


def letters(runs: Iterable[TextRun]) -> list[tuple[frozenset[str], str]]:
    """The visible characters in each style, to tell whether two settings read alike."""
    shown = ((frozenset(run.styles), "".join(run.text.split())) for run in runs)
    groups = groupby((item for item in shown if item[1]), key=lambda item: item[0])
    return [(styles, "".join(text for _, text in group)) for styles, group in groups]


def page_markdown(page: Page, pictures: Mapping[str, str] = {}) -> str:
    """The page's body. Footnote labels carry the page's id, so that they never collide."""
    return "\n\n".join(_blocks(page, pictures))


def _blocks(page: Page, pictures: Mapping[str, str]) -> Iterator[str]:
    def written(runs: Iterable[TextRun]) -> str:
        text = ""
        for piece in _inline(runs, page, pictures):
            if piece.startswith("[") and piece.endswith(">)") and text.endswith("!"):
                text = f"{text[:-1]}\\!"  # Else the link would be a picture.
            text += piece
        return _with_safe_breaks(_line_safe(text.removesuffix("\\\n")))

    def inline(runs: Sequence[TextRun]) -> str:
        """Sets styles with asterisks where they read back rightly, else with tags.

        Markdown cannot say `*“No”*s`.
        """
        text = written(runs)
        if not any(run.styles for run in runs) or letters(parse_runs(text)) == letters(runs):
            return text
        return written(r._replace(styles=tuple(_AS_TAGS.get(s, s) for s in r.styles)) for r in runs)

    for kind, runs, level in page.paragraphs:
        if kind is Kind.BREAK:
            yield "* * *"
        elif kind is Kind.HEADING:
            yield f"{'#' * min(max(level, 2) + 1, 6)} {inline(runs)}"
        elif kind is Kind.PARAGRAPH:
            yield inline(runs)
        else:
            yield "> " + inline(runs).replace("\n", "\n> ")
    for note in page.notes:
        text = "\n\n".join(map(inline, note.paragraphs)).replace("\n\n", "\n\n    ")
        yield f"[^{page.id}-{note.number}]: {text}"


def _inline(runs: Iterable[TextRun], page: Page, pictures: Mapping[str, str]) -> Iterator[str]:
    # Emphasis cannot open before a space or close after one, so spaces move outside.
    trailing_spaces = ""
    for closing, opening, run in style_changes(runs):
        text = run.text if "code" in run.styles else escaped(run.text)
        if run.note:
            text = f"[^{page.id}-{run.note}]"
        elif run.image:
            text = f"![{one_line(run.alt)}](<{pictures.get(run.image, run.image)}>)"
        elif run.text == "\n":
            text = "\\\n"
        elif (run.link or "sc" in run.styles) and "code" not in run.styles:
            text = _BRACKET.sub(_escaped_bracket, text)
        if run.ruby:
            text = text.replace("\\<", "<").replace("<", "&lt;").replace(">", "&gt;")
            text = text.join(ruby_marks(run.ruby))
        if run.link and run.text.strip("\n"):
            text = f"[{text}](<{run.link}>)"
        core = text.strip(" ")
        lead = text[: len(text) - len(text.lstrip(" "))]
        yield from (_delimiter(style, "/") for style in closing)
        yield trailing_spaces + lead
        yield from (_delimiter(style, "") for style in opening)
        yield core
        trailing_spaces = text[len(lead) + len(core) :]


def _escaped_bracket(match: re.Match[str]) -> str:
    return f"\\{match[1]}" if match[1] else match[0]


def _delimiter(style: str, slash: str) -> str:
    if style == "sc":
        return SMALL_CAPITALS[bool(slash)]
    return "`" if style == "code" else _DELIMITERS.get(style, f"<{slash}{style}>")
