"""A packet as one HTML page that works offline and on a phone."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from vellum.core.wording import counted
from vellum.desks.book.edition.edition import Section
from vellum.desks.book.prose.xhtml import PageSetter, header, set_line, text_of
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.excerpt import as_html
from vellum.desks.book.reads.packet.page_questions import chapter_end, questions
from vellum.desks.book.reads.packet.plain import answer_header, request
from vellum.review.recording import Dispatch

_WORDS_A_MINUTE = 240
_KEY = '<p class="key"><del>Struck out</del> is gone, and <ins>underlined</ins> is new.</p>'
_NOTES = "What stayed with you? Where did you skim? What did you not believe?"
_CHANGES_NOTES = "Which changes jarred, and why? Your comments above are sent too."


def packet_page(contents: Contents, sent: Dispatch, save_as: str) -> str:
    """The reading page's HTML. `save_as` names the answer file that the page saves."""

    def resource(name: str) -> str:
        return (files(__package__) / name).read_text(encoding="utf-8")

    language = contents.language
    return Template(resource("page.html")).substitute(
        style=resource("page.css"),
        script=resource("page.js"),
        language=language,
        title=set_line(contents.title, language),
        byline=set_line(contents.author, language),
        greeting=text_of(f"A reading copy for {sent.reader}" if sent.reader else "A reading copy"),
        request=text_of(request(contents)),
        key=_KEY if contents.excerpts else "",
        length=" · ".join(length_of(contents)),
        notes_hint=_CHANGES_NOTES if contents.subject.is_changes else _NOTES,
        contents=_contents_list(contents),
        text="\n".join(_articles(contents)),
        questions="\n".join(questions(contents)),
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


def _contents_list(contents: Contents) -> str:
    headed = [section for _, section in contents.pages() if section.heading]
    if len(headed) < 2:
        return ""
    links = "".join(
        f'<li><a href="#{section.page.id}">{set_line(section.heading, contents.language)}</a></li>'
        for section in headed
    )
    return f"<details><summary>Contents</summary><ol>{links}</ol></details>"


def _articles(contents: Contents) -> Iterator[str]:
    language = contents.language
    if contents.lead_in:
        body = PageSetter(contents.lead_in, language, {}, epub=False).body()
        top = '<header><p lang="en">How the chapter before ended</p></header>'
        yield f'<article class="lead-in">{top}\n{body}</article>'
    for number, section in contents.pages():
        if contents.excerpts:
            place = section.heading or "a page without a title"
            top = header(section.label, section.title, "", language)
            body = "\n".join(as_html(each, place) for each in contents.excerpts[section.page.id])
        else:
            top, body = _whole(contents, section)
        is_ticked = contents.subject.is_beta and number is not None
        margin = chapter_end(contents, number or 0) if is_ticked else ""
        yield f'<article id="{section.page.id}">{top}\n{body}\n{margin}</article>'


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
