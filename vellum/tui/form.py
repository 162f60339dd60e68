"""Asks for a form's values, shows the command that they make, and runs it."""

from threading import Event
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Checkbox, Input, Label, Select, Static

from vellum.commands.result import EXIT_CANCELLED, Result
from vellum.tui.job_line import JobLine
from vellum.tui.jobs import YES, AfterJob, Field, Form, Job, command_line, dry_run
from vellum.tui.text import BAD, QUIET, joined, line, mark, plain, sentence

_Control = Input | Checkbox | Select[str]


class _Box(Checkbox):
    """A tick or a blank, where Textual's own box tells the two apart by colour."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "screen.submit")]

    def watch_value(self) -> None:
        self.BUTTON_INNER = "✓" if self.value else " "
        super().watch_value()


def _control(field: Field) -> _Control:
    if field.is_box:
        box = _Box(line(field.hint), bool(field.value), compact=True)
        box.BUTTON_INNER = "✓" if field.value else " "
        return box
    if field.choices:
        choices = dict.fromkeys((*field.choices, field.value))
        options = [(line(choice or "–"), choice) for choice in choices]
        return Select(options, value=field.value, allow_blank=False, compact=True)
    return Input(line(field.value).plain, line(field.hint).plain, compact=True)


class FormDialog(ModalScreen[None]):
    """A form on the screen.

    It stays open until its job has run, so that an error loses nothing that was typed.
    """

    AUTO_FOCUS = "Input, Select, Checkbox, #submit"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
    ]

    def __init__(self, form: Form, jobs: JobLine, then: AfterJob | None = None) -> None:
        super().__init__()
        self._form, self._jobs, self._then = form, jobs, then
        self.controls = {field.name: _control(field) for field in form.fields}
        self._command, self._remark = Static(id="command"), Static(id="remark")
        self._preview = Static(id="preview")
        self._previewed: Job | None = None
        """The job whose dry run is on show."""
        self._working: Event | None = None
        """While the job runs; set it to ask the job to stop."""
        self._finished: tuple[Job, Result] | None = None
        """Waits here if another dialog came up over this one meanwhile."""

    def compose(self) -> ComposeResult:
        width = max((len(field.label) for field in self._form.fields), default=0) + 2
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = line(self._form.title)
            with VerticalScroll(can_focus=False):
                yield Static(sentence(self._form.intro), id="intro")
                for field in self._form.fields:
                    label = Label(plain(field.label.ljust(width)))
                    yield Horizontal(label, self.controls[field.name], classes="field")
                yield self._preview
            with Vertical(id="foot"):
                yield from (self._command, self._remark)
                with Horizontal(id="buttons"):
                    yield Button(self._form.button, "primary", id="submit", compact=True)
                    yield Button("Cancel", compact=True, action="screen.cancel")

    def on_mount(self) -> None:
        self._show_command()
        is_all_preview = not self._form.fields and self._form.job({}).previews
        if self._form.starts_at_once or is_all_preview:
            self.call_after_refresh(self.action_submit)

    @property
    def values(self) -> dict[str, str]:
        return {field.name: self._value(field) for field in self._form.fields}

    def _value(self, field: Field) -> str:
        value = self.controls[field.name].value
        if isinstance(value, bool):
            return YES if value else ""
        typed = value.strip() if isinstance(value, str) else field.value
        # A field that was left alone keeps what one line cannot show.
        return field.value if typed == line(field.value).plain else typed

    @on(Input.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _show_command(self) -> None:
        job = self._form.job(self.values)
        self._command.update(line(f"$ {command_line(job.words)}"))
        self._remark.update(plain(job.note))
        self._remark.display = bool(job.note)
        if job != self._previewed:
            self._previewed, self._preview.display = None, False
        is_ready = self._previewed or not job.previews
        self.query_one("#submit", Button).label = self._form.button if is_ready else "Preview"

    def _complain(self, message: str) -> None:
        self._remark.update(joined(mark(False), sentence(message, BAD)))
        self._remark.display = True

    def action_cancel(self) -> None:
        if self._working:
            self._working.set()
            self._remark.update(plain("Stopping after this step…", QUIET))
        else:
            self.dismiss()

    @on(Input.Submitted)
    @on(Button.Pressed, "#submit")
    def action_submit(self) -> None:
        if self._working or not self.is_current:
            return
        values = self.values
        job = self._form.job(values)
        if blank := next((f for f in self._form.fields if f.required and not values[f.name]), None):
            self._complain(f"Fill in “{blank.label}”.")
            self.controls[blank.name].focus()
        elif job.obstacle:
            self._complain(job.obstacle)
        elif not job.slow:
            self._working, self._remark.display = Event(), True
            self._remark.update(plain("Working…", QUIET))
            self.run_worker(self._run(job))
        elif self._jobs.is_busy:
            self._complain("Another reader is still at work. Wait for it, or stop it.")
        else:
            self.dismiss()
            self._jobs.start(job)

    async def _run(self, job: Job) -> None:
        def progress(step: str, _: float | None) -> None:
            self.call_later(self._remark.update, line(f"{step}… Esc stops it.", QUIET))

        is_dry = job.previews and job != self._previewed
        result = await self._jobs.run(dry_run(job) if is_dry else job, progress, self._working)
        if result.error and not (self._form.starts_at_once and result.exit_code == EXIT_CANCELLED):
            self._working = None
            self.call_later(self._complain, result.message)
        elif is_dry:
            self._working = None
            self.call_later(self._show_preview, job, result)
        elif self.is_active:
            self._close(job, result)
        else:
            self._finished = (job, result)

    def _show_preview(self, job: Job, result: Result) -> None:
        from vellum.tui.dialogs import preview_text

        self._preview.update(preview_text(result))
        self._previewed, self._preview.display = job, True
        self._show_command()
        self.call_after_refresh(self._preview.scroll_visible, animate=False, top=True)

    def action_page(self, pages: int) -> None:
        body = self.query_one(VerticalScroll)
        body.scroll_relative(y=pages * body.size.height, animate=False)

    def on_screen_resume(self) -> None:
        if self._finished:
            self._close(*self._finished)

    def _close(self, job: Job, result: Result) -> None:
        if result.exit_code != EXIT_CANCELLED:
            self._jobs.call_later(self._jobs.report, job, result, self._then)
        self.dismiss()
