"""A packet as one HTML page that works offline and on a phone."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from vellum.core.wording import counted
from vellum.desks.book.prose.xhtml import PageSetter, header, set_line, text_of
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.page_questions import chapter_end, questions
from vellum.desks.book.reads.packet.plain import answer_header, request
from vellum.review.recording import Dispatch

_WORDS_A_MINUTE = 240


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
        length=f"{counted(contents.words, 'word')} · about {_reading_time(contents.words)}",
        contents=_contents_list(contents),
        text="\n".join(_articles(contents)),
        questions="\n".join(questions(contents)),
        packet=sent.id,
        header=text_of(answer_header(sent)),
        save_as=text_of(save_as),
    )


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
        pictures = {
            address: f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"
            for address, picture in contents.pictures[section.page.id].items()
        }
        part = f'<p class="part">{set_line(section.part, language)}</p>' if section.part else ""
        heading = header(section.label, section.title, section.subtitle, language)
        body = PageSetter(section.page, language, pictures, epub=False).body()
        margin = (
            chapter_end(contents, number) if contents.subject.is_beta and number is not None else ""
        )
        yield f'<article id="{section.page.id}">{part}{heading}\n{body}\n{margin}</article>'
