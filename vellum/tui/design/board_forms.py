"""The board's verbs, as forms."""

from collections.abc import Callable, Sequence
from pathlib import Path

from vellum.desks.board import layout
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.verbs import acting, adding, recording, retiring, starting
from vellum.desks.board.verbs.drawing import build
from vellum.desks.board.workspace import Workspace
from vellum.tui.design.rows import Forms
from vellum.tui.jobs import YES, Field, Form, Job, Values, dropped_path, option

_REASON = Field("reason", "Reason", hint="why, for the ledger", required=True)
_TITLE = Field("title", "Title", required=True)
_SUMMARY = Field("summary", "Summary", hint="a sentence or two")
_Act = Callable[[Values], tuple[Sequence[str], acting.Verb]]
"""From a form's values to the command's words and its verb."""


def _options(values: Values, *names: str) -> list[str]:
    return [word for name in names for word in option(name, values[name])]


def start_form(root: Path) -> Form:
    def job(values: Values) -> Job:
        folder = values["folder"]
        return Job(
            ["board", "init", *[folder] * bool(folder)], lambda _: starting.init(root, folder)
        )

    intro = "A board keeps evidence, your judgments and their result. Only missing files are added."
    return Form(
        "Start a board", intro, [Field("folder", "Folder", hint=layout.WORKSPACE)], job, "Start"
    )


class BoardForms:
    def __init__(self, workspace: Workspace, *, is_named: bool) -> None:
        self._workspace = workspace
        self._is_named = is_named

    def words(self, verb: str, *more: str) -> list[str]:
        folder = self._workspace.folder if self._is_named else ""
        where = [folder] if folder and verb in ("check", "canvas") else option("board", folder)
        return ["board", verb, *more, *where]

    @property
    def of_board(self) -> Forms:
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
        return {**self.of_board, "resolve": lambda _: self._resolve(one.stem, other.stem)}

    def of_page(self, page: BoardPage) -> Forms:
        forms = {**self.of_board, "log": lambda _: self._log(page.subject)}
        if page.is_card:
            forms["add_idea"] = lambda _: self._add_idea(page)
        if page.layer == layout.IDEAS:
            forms["archive"] = lambda _: self._archive(page)
            forms["merge"] = lambda _: self._merge(page)
        return forms

    def _form(
        self, title: str, intro: str, fields: Sequence[Field], act: _Act, reason: str = ""
    ) -> Form:
        """Without a standing `reason`, it asks for one."""

        def job(values: Values) -> Job:
            words, verb = act(values)
            why = reason or values["reason"]
            return Job(
                self.words(*words, *option("reason", "" if reason else why)),
                lambda _: acting.perform(
                    self._workspace, verb, why, accept="--accept-ledger" in words
                ),
            )

        return Form(title, intro, [*fields, *[_REASON] * (not reason)], job, title.split()[0])

    def _canvas(self) -> Form:
        def job(values: Values) -> Job:
            return Job(
                self.words("canvas", *_options(values, "out")),
                lambda _: build(self._workspace, dropped_path(self._workspace.root, values["out"])),
                lists_files=True,
            )

        fields = [Field("out", "File", hint=self._workspace.canvas or layout.CANVAS)]
        return Form(
            "Build the canvas", "One page, to open in a browser or share.", fields, job, "Build"
        )

    def _index(self) -> Form:
        job = Job(self.words("index"), lambda _: acting.rebuild_indexes(self._workspace))
        return Form(
            "Rebuild the indexes", "Their lists are made again.", (), lambda _: job, "Rebuild"
        )

    def _add_source(self) -> Form:
        def act(v: Values) -> tuple[list[str], acting.Verb]:
            words = ["add-source", v["type"], v["title"], *_options(v, "url", "tag", "summary")]
            return words, adding.add_source(
                v["type"], v["title"], url=v["url"], tag=v["tag"], summary=v["summary"]
            )

        kind = Field("type", "Type", hint="such as interviews", required=True)
        fields = kind, _TITLE, _SUMMARY, Field("url", "URL"), Field("tag", "Tag")
        return self._form("File a source", "A piece of evidence.", fields, act, adding.REASON)

    def _add_idea(self, cited: BoardPage | None = None) -> Form:
        def act(v: Values) -> tuple[list[str], acting.Verb]:
            words = ["add-idea", v["title"], *_options(v, "cites", "conflicts", "tag", "summary")]
            cites, conflicts = adding.ids_in(v["cites"]), adding.ids_in(v["conflicts"])
            return words, adding.add_idea(
                v["title"], cites=cites, conflicts=conflicts, tag=v["tag"], summary=v["summary"]
            )

        fields = (
            *(_TITLE, _SUMMARY),
            Field("cites", "Cites", cited.subject if cited else "", "ids, with commas between"),
            Field("conflicts", "Conflicts", hint="older ideas that it contradicts"),
            Field("tag", "Tag", cited.tag if cited else ""),
        )
        return self._form(
            "Record an idea", "A judgment, in your words.", fields, act, adding.REASON
        )

    def _archive(self, idea: BoardPage) -> Form:
        intro = "It moves to ideas/archive/. Its links are mended, and its conflicts dropped."
        act = ["archive", idea.stem], retiring.archive(idea.subject)
        return self._form(f"Archive {idea.stem}", intro, (), lambda _: act)

    def _merge(self, idea: BoardPage) -> Form:
        def act(v: Values) -> tuple[list[str], acting.Verb]:
            return ["merge", v["keep"], idea.stem], retiring.merge(v["keep"], idea.subject)

        fields = [Field("keep", "Into", hint="the id of the idea that stays", required=True)]
        return self._form(f"Merge {idea.stem}", "Its text joins the other's.", fields, act)

    def _resolve(self, one: str, other: str) -> Form:
        def act(v: Values) -> tuple[list[str], acting.Verb]:
            return ["resolve", one, other, *_options(v, "keep")], retiring.resolve(
                one, other, v["keep"]
            )

        keep = Field("keep", "Keep", required=True, choices=(one, other, retiring.BOTH))
        return self._form(
            "Settle the conflict", "An idea that is not kept is archived.", [keep], act
        )

    def _log(self, subject: str) -> Form:
        def act(v: Values) -> tuple[list[str], acting.Verb]:
            if v.get("accept") == YES:
                return ["log", "--accept-ledger"], recording.accept_ledger()
            return ["log", v["path"], *_options(v, "delta")], recording.log(v["path"], v["delta"])

        fields = [Field("path", "File", subject), Field("delta", "Change", hint="old → new")]
        accept = Field("accept", "Or", hint="accept the ledger as it stands", is_box=True)
        fields += [accept] * (not subject)
        return self._form("Log an edit", "For a change that you made by hand.", fields, act)

    def _synced(self) -> Form:
        intro = "Say that the output reflects every idea as it stands. No prose is written."
        return self._form("Record a sync", intro, (), lambda _: (["synced"], recording.synced()))

    def _assemble(self) -> Form:
        def act(v: Values) -> tuple[list[str], acting.Verb]:
            words = ["assemble", v["form"], *_options(v, "purpose", "requirements")]
            return words, starting.assemble(v["form"], v["purpose"], v["requirements"])

        hint, forms = "if the target has none yet", tuple(starting.FORMS)
        fields = (
            Field("form", "Form", forms[0], choices=forms),
            Field("purpose", "Purpose", hint=hint),
            Field("requirements", "Must do", hint=hint),
        )
        intro = "Starts output/ from an empty form."
        return self._form("Assemble the output", intro, fields, act, starting.REASON)
