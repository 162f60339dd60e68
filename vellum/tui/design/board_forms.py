"""The board's verbs, as forms."""

from pathlib import Path

from vellum.core.wording import listed
from vellum.desks.board import layout
from vellum.desks.board.forms import CHOICE
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.verbs import retiring, starting
from vellum.desks.board.workspace import Workspace
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import (
    Field,
    Form,
    Job,
    OptionValue,
    Values,
    confirmation,
    dropped_path,
    filled,
    spell,
)

_REASON = Field("reason", "Reason", hint="why, for the ledger", required=True)
_TITLE = Field("title", "Title", required=True)
_SUMMARY = Field("summary", "Summary", hint="a sentence or two")


def start_form(root: Path) -> Form:
    """The form for `board init`."""

    def job(values: Values) -> Job:
        return Job(spell("board init", *filled(values, "folder").values()))

    intro = "A board keeps evidence, your judgments and their result. Only missing files are added."
    return Form(
        "Start a board", intro, [Field("folder", "Folder", hint=layout.WORKSPACE)], job, "Start"
    )


class BoardForms:
    """The forms of one board. With `is_named`, their commands say which board."""

    def __init__(self, workspace: Workspace, *, is_named: bool) -> None:
        self._workspace = workspace
        self._is_named = is_named

    def words(self, verb: str, /, *arguments: str, **options: OptionValue) -> list[str]:
        """A command on this board, which names the board only if it has to."""
        if not self._is_named:
            return spell(f"board {verb}", *arguments, **options)
        if verb in ("check", "canvas"):
            return spell(f"board {verb}", self._workspace.folder, **options)
        return spell(f"board {verb}", *arguments, **options, board=self._workspace.folder)

    @property
    def of_board(self) -> Forms:
        """The forms that every row of the board offers."""
        return {
            "canvas": lambda _: self._canvas(),
            "add_source": lambda _: self._add_source(),
            "add_idea": lambda _: self._add_idea(),
            "log": lambda _: self._log(""),
            "synced": lambda _: self._synced(),
            "assemble": lambda _: self._assemble(),
            "index": lambda _: self._index(),
        }

    def of_conflict(self, one: BoardPage, other: BoardPage) -> Forms:
        """The forms that a conflict's row offers."""
        return {
            **self.of_board,
            "resolve": lambda _: self._resolve(one.stem, other.stem),
            "assemble": lambda _: self._assemble(CHOICE, f"{one.stem},{other.stem}"),
        }

    def of_changed(self, idea: BoardPage, sources: list[BoardPage]) -> Forms:
        """The forms that the row of an idea offers when these sources have changed under it."""
        return {**self.of_page(idea), "confirm": lambda _: self._confirm(idea, sources)}

    def of_page(self, page: BoardPage) -> Forms:
        """The forms that a card's or page's row offers."""
        forms = {**self.of_board, "log": lambda _: self._log(page.subject)}
        if page.is_card:
            forms["add_idea"] = lambda _: self._add_idea(page)
        if page.layer == layout.IDEAS:
            forms["archive"] = lambda _: self._archive(page)
            forms["merge"] = lambda _: self._merge(page)
        return forms

    def _canvas(self) -> Form:
        def job(values: Values) -> Job:
            out = dropped_path(values["out"]) or None
            return Job(self.words("canvas", out=out), lists_files=True)

        fields = [Field("out", "File", hint=self._workspace.canvas or layout.CANVAS)]
        intro = "One page, to open in a browser or share."
        return Form("Build the canvas", intro, fields, job, "Build")

    def _index(self) -> Form:
        job = Job(self.words("index"))
        return confirmation("Rebuild the indexes", "Their lists are made again.", job, "Rebuild")

    def _add_source(self) -> Form:
        def job(values: Values) -> Job:
            options = filled(values, "url", "tag", "summary")
            return Job(self.words("add-source", values["type"], values["title"], **options))

        kind = Field("type", "Type", hint="such as interviews", required=True)
        fields = kind, _TITLE, _SUMMARY, Field("url", "URL"), Field("tag", "Tag")
        return Form("File a source", "A piece of evidence.", fields, job, "File")

    def _add_idea(self, cited: BoardPage | None = None) -> Form:
        def job(values: Values) -> Job:
            options = filled(values, "cites", "conflicts", "tag", "summary")
            return Job(self.words("add-idea", values["title"], **options))

        fields = (
            _TITLE,
            _SUMMARY,
            Field("cites", "Cites", cited.subject if cited else "", "ids, with commas between"),
            Field("conflicts", "Conflicts", hint="older ideas that it contradicts"),
            Field("tag", "Tag", cited.tag if cited else ""),
        )
        return Form("Record an idea", "A judgment, in your words.", fields, job, "Record")

    def _archive(self, idea: BoardPage) -> Form:
        def job(values: Values) -> Job:
            return Job(self.words("archive", idea.subject, reason=values["reason"]))

        intro = "It moves to ideas/archive/. Its links are mended, and its conflicts dropped."
        return Form(f"Archive {idea.stem}", intro, [_REASON], job, "Archive")

    def _merge(self, idea: BoardPage) -> Form:
        def job(values: Values) -> Job:
            return Job(self.words("merge", values["keep"], idea.subject, reason=values["reason"]))

        keep = Field("keep", "Into", hint="the id of the idea that stays", required=True)
        intro = "Its text joins the other's."
        return Form(f"Merge {idea.stem}", intro, [keep, _REASON], job, "Merge")

    def _resolve(self, one: str, other: str) -> Form:
        def job(values: Values) -> Job:
            keep, reason = values["keep"], values["reason"]
            return Job(self.words("resolve", one, other, keep=keep, reason=reason))

        keep = Field("keep", "Keep", required=True, choices=(one, other, retiring.BOTH))
        intro = "An idea that is not kept is archived."
        return Form("Settle the conflict", intro, [keep, _REASON], job, "Settle")

    def _log(self, subject: str) -> Form:
        def job(values: Values) -> Job:
            reason = values["reason"]
            if values.get("accept"):
                return Job(self.words("log", accept_ledger=True, reason=reason))
            return Job(self.words("log", values["path"], **filled(values, "delta"), reason=reason))

        fields = [Field("path", "File", subject), Field("delta", "Change", hint="old → new")]
        if not subject:
            fields.append(Field("accept", "Or", hint="accept the ledger as it stands", is_box=True))
        intro = "For a change that you made by hand."
        return Form("Log an edit", intro, [*fields, _REASON], job, "Log")

    def _confirm(self, idea: BoardPage, sources: list[BoardPage]) -> Form:
        def job(values: Values) -> Job:
            return Job(self.words("confirm", idea.subject, reason=values["reason"]))

        changed = listed(source.subject for source in sources)
        intro = f"Say that you have read {changed} again, and that the idea still holds."
        return Form(f"Confirm {idea.stem}", intro, [_REASON], job, "Confirm")

    def _synced(self) -> Form:
        def job(values: Values) -> Job:
            return Job(self.words("synced", reason=values["reason"]))

        intro = "Say that the output reflects every idea as it stands. No prose is written."
        return Form("Record a sync", intro, [_REASON], job, "Record")

    def _assemble(self, form: str = starting.FORM_NAMES[0], ideas: str = "") -> Form:
        def job(values: Values) -> Job:
            options = filled(values, "ideas", "tag", "title", "purpose", "requirements")
            return Job(self.words("assemble", values["form"], **options))

        hint = "if the target has none yet"
        fields = (
            Field("form", "Form", form, choices=starting.FORM_NAMES),
            Field("ideas", "Ideas", ideas, "for a choice or review: ids, with commas"),
            Field("tag", "Tag", hint="or the cards with this tag"),
            Field("title", "Title", hint="of a choice or review"),
            Field("purpose", "Purpose", hint=hint),
            Field("requirements", "Must do", hint=hint),
        )
        intro = "Adds a form to output/, for you to fill in."
        return Form("Assemble the output", intro, fields, job, "Assemble")
