"""Reviews by a reader's command: one, or several side by side."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.settings import Reader
from vellum.core.storage.change import Change
from vellum.review.protocol import Review, file_receipt, send
from vellum.review.recording import Completion, Dispatch, Receipt, Route
from vellum.review.runner import Supervision, run_review
from vellum.review.sittings import Course


class _Assignment(NamedTuple):
    """A review that has been dispatched, and the sittings in which its reader gets it."""

    review: Review
    sent: Dispatch
    course: Course


class Panel:
    """Runs one reader's command for several reviews at once.

    Add the reviews in one change, then `run` them once that has let go of the lock.
    """

    def __init__(self, reader: Reader, supervision: Supervision) -> None:
        self._reader = reader
        self._progress = supervision.progress
        self._cancel = supervision.cancel or Event()
        self._assignments: list[_Assignment] = []
        self._waiting: set[str] = set()
        self._filed: list[Completion] = []
        self._written: list[str] = []
        self._last_to_file: Review

    def add(self, change: Change, review: Review) -> None:
        """Dispatches a review, for the next `run`."""
        command = () if self._reader.is_named else self._reader.command
        sent = send(change, review, Route.COMMAND, self._reader.name, command=command)
        self._assignments.append(_Assignment(review, sent, Course(review, sent, self._reader)))

    def run(self) -> None:
        """Runs the readers, filing each reply as it comes. Raises at the end if any gave none."""
        assignments = sorted(self._assignments, key=lambda each: each.sent.subject)
        self._assignments = []
        self._waiting = {each.sent.subject for each in assignments}
        with ThreadPoolExecutor(len(assignments) or 1) as pool:
            try:
                futures = [pool.submit(self._run_one, each) for each in assignments]
                wait(futures)
            except KeyboardInterrupt:  # Only this thread hears it.
                self._cancel.set()
                raise
        results = [future.result() for future in futures]
        errors = [error for error in results if error]
        if errors:
            verdicts = sorted((done.dispatch.role, done.verdict) for done in self._filed)
            kept = [f"The {role}'s {verdict} is kept." for role, verdict in verdicts]
            errors[0].cause = " ".join((*(error.cause for error in errors), *kept))
            raise errors[0]

    @property
    def has_filed(self) -> bool:
        return bool(self._filed)

    def outcome(self) -> Outcome:
        """How things stand after all that has been filed."""
        return self._last_to_file.outcome(self._filed, tuple(dict.fromkeys(self._written)))

    def _run_one(self, assignment: _Assignment) -> VellumError | None:
        """Runs the reader and files its reply. Returns the error if there is none to file."""
        review, sent, course = assignment
        watch = Supervision(partial(self._show_progress, assignment), self._cancel)
        try:
            receipt = run_review(review, sent, self._reader, course, watch)
            self._file(review, sent, receipt)
        except VellumError as error:
            error.cause = f"{review.no_reply} {error.cause}"
            return error
        finally:
            self._waiting.discard(sent.subject)
        return None

    def _file(self, review: Review, sent: Dispatch, receipt: Receipt) -> None:
        with review.reopened() as (change, review):
            done = file_receipt(change, review, sent, receipt)
            self._last_to_file = review
        self._filed.append(done)
        self._written += change.written

    def _show_progress(self, assignment: _Assignment, _: str, seconds: float) -> None:
        _review, sent, course = assignment
        subjects = sorted(self._waiting)
        if self._progress and subjects[0] == sent.subject:  # One line speaks for them all.
            if course.count > 1:
                subjects.append(f"sitting {course.number} of {course.count}")
            self._progress(", ".join(subjects), seconds)
