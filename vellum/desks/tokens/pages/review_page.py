"""The page on which a person reviews a design. It is one file, and works offline and on a phone."""

from collections.abc import Iterator, Mapping, Sequence
from string import Template
from typing import NamedTuple

from markdown_it import MarkdownIt

from vellum.core.wording import counted, printable
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.model import Difference
from vellum.desks.tokens.pages.asking import Asked, message_form, message_head
from vellum.desks.tokens.pages.changes import difference_html, lines_html
from vellum.desks.tokens.pages.questions import part_form
from vellum.desks.tokens.pages.samples import text
from vellum.desks.tokens.pages.specimen import extent, specimen_section, specimen_style
from vellum.review.rounds.receipts import FEWEST_LETTERS
from vellum.review.web.resources import body_script, head_script, resource

_HIGHEST_HEADING = 3


class ReviewCopy(NamedTuple):
    """All that a page shows its reviewer."""

    code: str
    design: str
    reader: str
    request: str
    report: ContractCheck
    parts: Sequence[Asked]
    spec: str
    background: Mapping[str, str]
    """The sources, references and reports, as Markdown, by title."""
    difference: Difference | None = None
    since: str = ""
    """The hand-off from which the difference is taken."""
    is_change_alone: bool = False


def review_page(copy: ReviewCopy, save_as: str) -> str:
    """The page's HTML. `save_as` names the answer file that the page saves."""
    head = message_head(copy.design, copy.reader, copy.code)
    sections = {
        "changes": ("Changes", "What has changed", "\n".join(_changes(copy))),
        "tokens": ("Tokens", "The tokens", specimen_section(copy.report)),
        "spec": ("Spec", "The spec", _prose(copy.spec) if copy.spec.strip() else ""),
        "background": ("Sources", "Sources and background", _background(copy.background)),
    }
    shown = {name: section for name, section in sections.items() if section[2]}
    count = len(copy.parts)
    return Template(resource(__package__, "review.html")).substitute(
        code=copy.code,
        title=text(copy.design),
        reader=text(copy.reader),
        style=f"{specimen_style(copy.report)}\n{resource(__package__, 'review.css')}",
        head_script=head_script(),
        script=body_script(__package__, "filter", "checking", "answering"),
        extent=extent(copy.report),
        task=_task(copy),
        request=text(copy.request or "None was recorded."),
        links="".join(f'<a href="#{name}">{link}</a>' for name, (link, _, _) in shown.items()),
        sections="\n".join(
            f'<section id="{name}"><h2>{title}</h2>\n{body}</section>'
            for name, (_, title, body) in shown.items()
        ),
        parts="\n".join(part_form(part, at, count) for at, part in enumerate(copy.parts, 1)),
        head=text(head),
        fewest_letters=FEWEST_LETTERS,
        message_form=text(message_form(head, copy.parts)),
        save_as=text(save_as),
    )


def _task(copy: ReviewCopy) -> str:
    questions = counted(sum(len(part.questions) for part in copy.parts), "question")
    if len(copy.parts) > 1:
        questions += f" in {len(copy.parts)} parts"
    if copy.is_change_alone:
        return (
            f"This design was approved, and has changed since. Look at the change, then answer "
            f"{questions} on that alone."
        )
    return f"Look the design over, then answer {questions}."


def _changes(copy: ReviewCopy) -> Iterator[str]:
    if copy.difference:
        yield f'<p class="hint">Since {text(copy.since)}.</p>'
        yield difference_html(copy.difference, copy.report)
    for revision in dict.fromkeys(part.revision for part in copy.parts if part.revision):
        title = "The lines that have changed since the last review"
        lines = lines_html(revision.splitlines())
        yield _fold(title, lines, is_open=copy.difference is None)


def _fold(title: str, body: str, *, is_open: bool = False) -> str:
    summary = f"<summary><span>{text(title)}</span></summary>"
    return f'<details class="group"{" open" if is_open else ""}>{summary}{body}</details>'


def _background(texts: Mapping[str, str]) -> str:
    return "\n".join(_fold(title, _prose(markdown)) for title, markdown in texts.items())


def _prose(markdown: str) -> str:
    """Markdown as HTML, in which tags, links and pictures stay as they were typed."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "image", "autolink", "reference"])
    tokens = parser.parse(printable(markdown))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _HIGHEST_HEADING - 1, 6)}"
    body = parser.renderer.render(tokens, parser.options, {})
    return f'<div class="prose" dir="auto">{body}</div>'
