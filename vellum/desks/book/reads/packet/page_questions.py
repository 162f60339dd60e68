"""The questions on a reading page.

The page's script saves each field under its name, unless that starts with an underscore. It shows
a fieldset with `data-if="NAME=VALUE|VALUE"` only while that field holds one of those values.
"""

from collections.abc import Iterator

from vellum.desks.book.prose.xhtml import text_of
from vellum.desks.book.reads import rubric
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.plain import name_beside

_OUT_OF_TIME = ("I ran out of time", "Life got in the way. This is no mark against the book.")
_ENDINGS = {
    "finished": ("I read to the end", ""),
    "stopped_at": ("I put it down", "I did not want to go on."),
    "ran_out_at": _OUT_OF_TIME,
}
_REACTIONS = ("Gripping", "Good", "Slow", "Confusing")
_SCORINGS = {
    "five": ("Five quick scores", "The most help to the author."),
    "overall": ("One overall mark", ""),
    "none": ("No scores", "Only my notes."),
}


def questions(contents: Contents) -> Iterator[str]:
    """Yields the HTML of what this packet's reader is asked, apart from their notes."""
    if contents.subject.is_changes:
        yield from _changes_questions()
    elif contents.subject.is_beta:
        yield from _beta_questions(contents)
    else:
        yield from _blind_questions()
    for number, question in enumerate(map(text_of, contents.questions), 1):
        yield (
            f'<label class="ask" dir="auto">{question}<textarea name="_answer-{number}" rows="3" '
            f'dir="auto" data-question="{question}"></textarea></label>'
        )


def chapter_end(contents: Contents, number: int) -> str:
    """What a beta reader may say under a chapter: a reaction, and whether they would stop."""
    printed = contents.legend.chapters.get(number)
    name = text_of(printed.name if printed else f"chapter {number}")
    place = text_of(contents.legend.place(number))
    stop = stop_value(contents, number)
    reactions = "".join(
        f'<label><input type="radio" name="_felt-{number}" value="{reaction}">'
        f"<span>{reaction}</span></label>"
        for reaction in _REACTIONS
    )
    return f"""<div class="margin if-scripted" lang="en" dir="ltr">
<fieldset><legend>How was that chapter?</legend><div class="chips">{reactions}</div>
<input type="text" name="_reaction-{number}" dir="auto" autocomplete="off"
 placeholder="A word or two, if you like" aria-label="Your reaction to {name}"></fieldset>
<label><input type="checkbox" name="put-down-{number}" data-place="{place}" autocomplete="off">
I would have put the book down in this chapter</label>
<div class="why" hidden>
<input type="text" name="why-{number}" dir="auto" autocomplete="off" placeholder="Where, or why?"
 aria-label="Where or why, in {name}">
<div class="as-note">The box is not ticked, so this goes to the author as a plain note.</div>
<button data-act="end" data-stop="{stop}">I’m putting it down here</button>
</div>
<div class="ended" hidden>Your answers say that you stopped here.
<button class="quiet" data-act="resume">I’m reading on</button></div>
<button class="quiet" data-act="end" data-ran-out="{stop}">Out of time? Send your notes</button>
</div>"""


def stop_value(contents: Contents, number: int) -> str:
    """What the answer file says of a reader who stopped in this chapter."""
    return text_of(contents.legend.place(number).removeprefix("ch "))


def _with_part(contents: Contents, number: int) -> str:
    """A chapter's heading, with its part if another chapter has the same label."""
    heading = contents.sections[number].heading
    name = name_beside(contents, number) if contents.legend.chapters else ""
    return f"{heading} ({name})" if name else heading


def _beta_questions(contents: Contents) -> Iterator[str]:
    # A returning reader may have only matter to read, and so no chapter to stop in.
    endings = _ENDINGS if contents.sections else {"finished": _ENDINGS["finished"]}
    yield _choices("How far did you get?", "_ending", endings, chosen="finished")
    stops = "".join(
        f'<option value="{stop_value(contents, n)}">{text_of(_with_part(contents, n))}</option>'
        for n in contents.sections
    )
    yield (
        '<fieldset data-if="_ending=stopped_at|ran_out_at"><label class="ask">In which chapter?'
        f'<select name="_chapter" required><option value="">Choose…</option>{stops}</select>'
        "</label></fieldset>"
    )
    yield '<fieldset id="scores" data-if="_ending=finished">'
    yield _choices("How will you score it?", "_scoring", _SCORINGS, chosen="five")
    yield f'<fieldset data-if="_scoring=five"><p class="hint">{rubric.SCALE}</p>'
    yield from (_scale(axis, required=True) for axis in rubric.AXES)
    yield f'</fieldset><fieldset data-if="_scoring=overall"><p class="hint">{rubric.OVERALL}</p>'
    yield _scale(rubric.OVERALL_AXIS, required=True)
    yield "</fieldset></fieldset>"


def _blind_questions() -> Iterator[str]:
    endings = {"finished": ("I read it, or as much as I wanted to", ""), "ran_out_at": _OUT_OF_TIME}
    yield _choices("How far did you get?", "_ending", endings, chosen="finished")
    yield '<fieldset id="scores" data-if="_ending=finished">'
    verdicts = {name: (name.capitalize(), said) for name, said in rubric.BLIND_VERDICTS.items()}
    yield _choices("How was it?", "verdict", verdicts)
    yield f'<p class="hint">{rubric.SCALE} These are optional.</p>'
    yield from (_scale(axis, required=False) for axis in rubric.AXES)
    yield "</fieldset>"
    yield (
        '<label class="ask">Was there a place where you would have stopped?<input type="text" '
        'name="put_down_point" dir="auto" placeholder="If not, leave empty"></label>'
    )


def _changes_questions() -> Iterator[str]:
    endings = {"finished": ("I read them all", ""), "ran_out_at": _OUT_OF_TIME}
    yield _choices("How far did you get?", "_ending", endings, chosen="finished")
    verdicts = {
        name: (name.replace("NOT-", "Not "), said) for name, said in rubric.CHANGES_VERDICTS.items()
    }
    yield '<fieldset data-if="_ending=finished">'
    yield _choices("How do they read?", "verdict", verdicts)
    yield "</fieldset>"


def _choices(legend: str, name: str, options: dict[str, tuple[str, str]], chosen: str = "") -> str:
    """A question with one answer. Each option is a value, with its title and what it means."""
    labels = "".join(
        f'<label class="choice"><input type="radio" name="{name}" value="{value}" required'
        f"{' checked' if value == chosen else ''}><span><b>{title}</b> {meaning}</span></label>"
        for value, (title, meaning) in options.items()
    )
    return f"<fieldset><legend>{legend}</legend>{labels}</fieldset>"


def _scale(axis: rubric.Axis, *, required: bool) -> str:
    attribute = " required" if required else ""
    steps = "".join(
        f'<label><input type="radio" name="{axis.name}" value="{score}"{attribute}>'
        f"<span>{score}</span></label>"
        for score in range(1, 11)
    )
    clear = (
        f'<button type="button" class="quiet" data-act="clear" data-field="{axis.name}" '
        f'aria-label="Clear the score for {axis.name}" hidden>Clear</button>'
    )
    return (
        f'<fieldset class="score"><legend>{axis.name.capitalize()} '
        f'<i>{axis.question}</i></legend><div class="scale">{steps}</div>'
        f'<p class="ends"><span>1 · {axis.low}</span><span>10 · {axis.high}</span></p>'
        f"{clear}</fieldset>"
    )
