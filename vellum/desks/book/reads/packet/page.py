"""A packet as one HTML page that works offline and on a phone."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from string import Template
from unicodedata import bidirectional

from vellum.core.wording import counted
from vellum.desks.book.edition.edition import Section
from vellum.desks.book.prose.xhtml import PageSetter, header, set_line, text_of
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.excerpt import as_html
from vellum.desks.book.reads.packet.message_form import message_form
from vellum.desks.book.reads.packet.page_questions import chapter_end, questions, stop_value
from vellum.desks.book.reads.packet.plain import answer_header, request
from vellum.review.recording import Dispatch
from vellum.review.web.resources import body_script, head_script, resource

_STYLES = ("page.css", "questions.css", "controls.css")
_SCRIPTS = ("text", "place", "marks", "choosing", "answers", "saving", "start")
_WORDS_A_MINUTE = 240
_KEY = '<p class="key"><del>Struck out</del> is gone, and <ins>underlined</ins> is new.</p>'
_NOTES = "What stayed with you? Where did you skim? What did you not believe?"
_CHANGES_NOTES = "Which changes jarred, and why? Your marks and comments are sent too."


def packet_page(contents: Contents, sent: Dispatch, save_as: str) -> str:
    """The reading page's HTML. `save_as` names the answer file that the page saves."""
    language = contents.language
    links = list(_contents_links(contents))
    controls = Template(resource(__package__, "controls.html"))
    return Template(resource(__package__, "page.html")).substitute(
        style="\n".join(resource(__package__, name) for name in _STYLES),
        head_script=head_script(),
        script=body_script(__package__, *_SCRIPTS),
        controls=controls.substitute(language=language, contents="".join(links)),
        direction=_direction(contents),
        language=language,
        title=set_line(contents.title, language),
        byline=set_line(contents.author, language),
        greeting=text_of(f"A reading copy for {sent.reader}" if sent.reader else "A reading copy"),
        request=text_of(request(contents)),
        key=_KEY if contents.excerpts else "",
        length=" · ".join(length_of(contents)),
        notes_hint=_CHANGES_NOTES if contents.subject.is_changes else _NOTES,
        cover_contents=_cover_contents(links),
        text="\n".join(_articles(contents)),
        questions="\n".join(questions(contents)),
        message_form=text_of(message_form(contents, sent)),
        packet=sent.id,
        header=text_of(answer_header(sent)),
        save_as=text_of(save_as),
    )


def length_of(contents: Contents) -> list[str]:
    """How much there is to read, as in `12 changes`, `300 words` and `about 1 minute`."""
    changes = [counted(len(contents.every_excerpt), "change")] if contents.excerpts else []
    words = contents.words
    return [*changes, counted(words, "word"), f"about {_reading_time(words)}"]


def _reading_time(words: int) -> str:
    minutes = max(1, round(words / _WORDS_A_MINUTE))
    return counted(minutes, "minute") if minutes < 90 else counted(round(minutes / 60), "hour")


def _direction(contents: Contents) -> str:
    """Which way most of the opening prose runs. A browser would go by an English heading."""
    runs = (run for _, section in contents.pages() for run in section.page.runs())
    ways = Counter(bidirectional(char) for run in islice(runs, 200) for char in run.text[:100])
    return "rtl" if ways["R"] + ways["AL"] > ways["L"] else "ltr"


def _contents_links(contents: Contents) -> Iterator[str]:
    language = contents.language
    for _, section in contents.pages():
        if section.part:
            yield f'<li class="eyebrow" dir="auto">{set_line(section.part, language)}</li>'
        if section.heading:
            heading = set_line(section.heading, language)
            yield f'<li dir="auto"><a href="#{section.page.id}">{heading}</a></li>'


def _cover_contents(links: Sequence[str]) -> str:
    """The contents for a page without scripts, which has no bar to open them from."""
    if len(links) < 2:
        return ""
    listed = f'<ol class="contents">{"".join(links)}</ol>'
    return f'<details class="unscripted"><summary>Contents</summary>{listed}</details>'


def _articles(contents: Contents) -> Iterator[str]:
    language = contents.language
    if contents.lead_in:
        body = PageSetter(contents.lead_in, language, {}, epub=False).body()
        top = '<header class="furniture"><p lang="en">How the chapter before ended</p></header>'
        # A blind reader is not told which chapter that was, so a mark on it names no page.
        named = 'id="lead-in" data-page="" data-name="the chapter before"'
        yield f'<article class="lead-in" {named}>{top}\n{body}</article>'
    for number, section in contents.pages():
        if contents.excerpts:
            top = header(section.label, section.title, "", language)
            body = "\n".join(map(as_html, contents.excerpts[section.page.id]))
        else:
            top, body = _whole(contents, section)
        printed = None if number is None else contents.legend.chapters.get(number)
        name = set_line(printed.name if printed else section.label or section.title, language)
        named = f'id="{section.page.id}" data-name="{name}"'
        if contents.subject.is_beta and number is not None:
            named += f' data-chapter="{stop_value(contents, number)}"'
            body += f"\n{chapter_end(contents, number)}"
        yield f"<article {named}>{top}\n{body}</article>"


def _whole(contents: Contents, section: Section) -> tuple[str, str]:
    """What heads a page, and all of its text."""
    language = contents.language
    pictures = {
        address: f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"
        for address, picture in contents.pictures[section.page.id].items()
    }
    part = f'<p class="part">{set_line(section.part, language)}</p>' if section.part else ""
    heading = header(section.label, section.title, section.subtitle, language)
    return part + heading, PageSetter(section.page, language, pictures, epub=False).body()
