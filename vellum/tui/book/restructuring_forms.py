"""The forms that split, join, move and change chapters and scenes. Each shows a dry run first."""

from vellum.core.wording import counted, sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import Character
from vellum.desks.book.revising.scenes import page_of, scenes_of
from vellum.tui.book.chapter_words import chapter_word
from vellum.tui.jobs import Field, Form, Job, OptionValue, Values, confirmation, filled, spell


def _job(command: str, *arguments: str, **options: OptionValue) -> Job:
    return Job(spell(command, *arguments, **options), previews=True)


def _scene_choices(chapter: Chapter) -> list[str]:
    """A line for each scene, which begins with its number."""
    scenes = [] if chapter.document.problem else scenes_of(chapter, page_of(chapter))
    return [f"{scene.number} · {scene.opening}" for scene in scenes]


def _number_in(choice: str) -> str:
    return choice.partition(" ")[0]


def split_form(book: Book, chapter: Chapter) -> Form:
    """The form for `chapter split`."""
    later = _scene_choices(chapter)[1:]

    def job(values: Values) -> Job:
        scene = "" if values["at"] else _number_in(values.get("scene", ""))
        where = {"scene": scene} if scene else {"at": values["at"]}
        argument = book.printed.argument(chapter.number)
        return _job("chapter split", argument, **where, **filled(values, "title"))

    fields = [Field("at", "At the words", hint="a few from that paragraph", required=not later)]
    if later:
        fields.append(Field("scene", "Or at scene", later[0], choices=later))
    fields.append(Field("title", "New title"))
    intro = "Say where the new chapter opens."
    return Form(f"Split {chapter.printed_name}", intro, fields, job, "Split")


def join_form(book: Book, chapter: Chapter) -> Form:
    """The form for `chapter join`."""
    job = _job("chapter join", book.printed.argument(chapter.number))
    intro = "The next chapter is added to this one, after a scene break."
    return confirmation(f"Join {chapter.printed_name} and the next", intro, job, "Join")


def set_form(book: Book, chapter: Chapter) -> Form:
    """The form for `chapter set`."""
    pov = book.bible.name_of(chapter.pov)
    now = {"title": chapter.title, "pov": pov, "part": chapter.part, "label": chapter.label}

    def job(values: Values) -> Job:
        changes = [f"{name}={values[name]}" for name in now if values[name] != now[name]]
        made = _job("chapter set", book.printed.argument(chapter.number), *changes)
        return made if changes else made._replace(obstacle="Change a field first.")

    someone = next((f"{page.name}, or " for page in book.bible.of(Character)), "")
    fields = [
        Field("title", "Title", now["title"]),
        Field("pov", "Point of view", now["pov"], f"{someone}omniscient"),
        Field("part", "Part", now["part"], "holds until a chapter names another"),
        Field("label", "Label", now["label"], "such as Prologue, or Chapter Nine"),
    ]
    intro = "Give the point of view as a character's name or alias."
    return Form(f"Change {chapter.printed_name}", intro, fields, job, "Set")


def scene_form(book: Book, chapter: Chapter) -> Form:
    """The form for `scene move`."""
    scenes = _scene_choices(chapter)
    own = book.printed.in_the_app(chapter.number)

    def job(values: Values) -> Job:
        to = None if values["to"] in ("", own) else chapter_word(book, values["to"])
        arguments = book.printed.argument(chapter.number), _number_in(values["scene"])
        made = _job("scene move", *arguments, to=to, **filled(values, "as"))
        return made if scenes else made._replace(obstacle="This chapter has no scene to move.")

    fields = [
        Field("scene", "Scene", scenes[0] if scenes else "1", choices=scenes),
        Field("to", "To chapter", own),
        Field("as", "As its scene", hint="a number; blank for the last"),
    ]
    intro = f"{sentence_case(chapter.printed_name)} has {counted(len(scenes), 'scene')}."
    return Form("Move a scene", intro, fields, job, "Move")


def insert_form(book: Book, chapter: Chapter) -> Form:
    """The form for `chapter insert`."""

    def job(values: Values) -> Job:
        place = chapter_word(book, values["number"])
        return _job("chapter insert", place, **filled(values, "title"))

    here = book.printed.in_the_app(chapter.number)
    fields = [Field("title", "Title"), Field("number", "Before chapter", here, required=True)]
    intro = "Later chapters, and all that refers to them, move up."
    return Form("Insert a chapter", intro, fields, job, "Insert")


def move_form(book: Book, chapter: Chapter) -> Form:
    """The form for `chapter move`."""

    def job(values: Values) -> Job:
        own = book.printed.argument(chapter.number)
        return _job("chapter move", own, chapter_word(book, values["to"]))

    fields = [Field("to", "Its new number", required=True)]
    intro = "Its outline, its reads and the bible's references follow."
    return Form(f"Move {chapter.printed_name}", intro, fields, job, "Move")


def remove_form(book: Book, chapter: Chapter) -> Form:
    """The form for `chapter remove`."""
    job = _job("chapter remove", book.printed.argument(chapter.number))
    intro = "It leaves the book, and its text is kept in work/drafts/."
    return confirmation(f"Remove {chapter.printed_name}", intro, job, "Remove")


FORMS = {
    "split": split_form,
    "join": join_form,
    "set": set_form,
    "scene": scene_form,
    "insert": insert_form,
    "move": move_form,
    "remove": remove_form,
}
