"""A packet as one HTML page that works offline and on a phone."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from vellum.core.wording import counted
from vellum.desks.book.prose.xhtml import PageSetter, header, set_line, text_of
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.plain import answer_header, name_beside, request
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
        questions="\n".join(_questions(contents)),
        packet=sent.id,
        header=text_of(answer_header(sent)),
        save_as=text_of(save_as),
    )


def _reading_time(words: int) -> str:
    minutes = max(1, round(words / _WORDS_A_MINUTE))
    return counted(minutes, "minute") if minutes < 90 else counted(round(minutes / 60), "hour")


def _contents_list(contents: Contents) -> str:
    if len(contents.sections) < 2:
        return ""
    links = "".join(
        f'<li><a href="#{section.page.id}">{set_line(section.heading, contents.language)}</a></li>'
        for section in contents.sections.values()
    )
    return f"<details><summary>Contents</summary><ol>{links}</ol></details>"


def _articles(contents: Contents) -> Iterator[str]:
    language = contents.language
    if contents.lead_in:
        body = PageSetter(contents.lead_in, language, {}, epub=False).body()
        top = '<header><p lang="en">How the chapter before ended</p></header>'
        yield f'<article class="lead-in">{top}\n{body}</article>'
    for number, section in contents.sections.items():
        pictures = {
            address: f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"
            for address, picture in contents.pictures[section.page.id].items()
        }
        part = f'<p class="part">{set_line(section.part, language)}</p>' if section.part else ""
        heading = header(section.label, section.title, section.subtitle, language)
        body = PageSetter(section.page, language, pictures, epub=False).body()
        margin = _chapter_end(contents, number) if contents.subject.is_beta else ""
        yield f'<article id="{section.page.id}">{part}{heading}\n{body}\n{margin}</article>'


def _stop_value(contents: Contents, number: int) -> str:
    """What the answer file says of a reader who stopped in this chapter."""
    return text_of(contents.legend.place(number).removeprefix("ch "))


def _chapter_end(contents: Contents, number: int) -> str:
    printed = contents.legend.chapters.get(number)
    name = text_of(printed.name if printed else f"chapter {number}")
    place = text_of(contents.legend.place(number))
    return f"""<div class="margin" lang="en">
<label><input type="checkbox" form="answers" name="put-down-{number}" data-place="{place}">
I would have put the book down in this chapter</label>
<div class="why">
<input type="text" form="answers" name="why-{number}" placeholder="Where, or why?"
 aria-label="Where or why, in {name}">
<button type="button" data-stop="{_stop_value(contents, number)}">I’m stopping here</button>
</div></div>"""


def _with_part(contents: Contents, number: int) -> str:
    """A chapter's heading, with its part if another chapter has the same label."""
    heading = contents.sections[number].heading
    name = name_beside(contents, number) if contents.legend.chapters else ""
    return f"{heading} ({name})" if name else heading


def _questions(contents: Contents) -> Iterator[str]:
    if contents.subject.is_beta:
        stops = "".join(
            f'<option value="{_stop_value(contents, number)}">'
            f"I stopped in {text_of(_with_part(contents, number))}</option>"
            for number in contents.sections
        )
        yield (
            '<label class="ask">How far did you get?<select name="stopped_at">'
            f'<option value="">I read to the end</option>{stops}</select></label>'
        )
    else:
        choices = "".join(
            f'<label class="choice"><input type="radio" name="verdict" value="{verdict}" required>'
            f"<span><b>{verdict.capitalize()}</b> {meaning}</span></label>"
            for verdict, meaning in rubric.BLIND_VERDICTS.items()
        )
        yield f"<fieldset><legend>How was it?</legend>{choices}</fieldset>"
        yield (
            '<label class="ask">Was there a place where you would have stopped?'
            '<input type="text" name="put_down_point" placeholder="If not, leave empty"></label>'
        )
    required = contents.subject.is_beta
    hint = rubric.SCALE if required else f"{rubric.SCALE} These are optional."
    yield f'<div id="scores"><p class="hint">{hint}</p>'
    yield from (_scale(axis, required=required) for axis in rubric.AXES)
    yield "</div>"


def _scale(axis: rubric.Axis, *, required: bool) -> str:
    attribute = " required" if required else ""
    steps = "".join(
        f'<label><input type="radio" name="{axis.name}" value="{score}"{attribute}>'
        f"<span>{score}</span></label>"
        for score in range(1, 11)
    )
    return (
        f'<fieldset data-axis="{axis.name}"><legend>{axis.name.capitalize()} '
        f'<i>{axis.question}</i></legend><div class="scale">{steps}</div>'
        f'<p class="ends"><span>1 · {axis.low}</span><span>10 · {axis.high}</span></p></fieldset>'
    )
