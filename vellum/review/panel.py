"""Runs several dispatched readers side by side, each through the one runner."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.settings import Reader
from vellum.review.recording import Dispatch, Receipt
from vellum.review.runner import Supervision, run_review


class Sitting(NamedTuple):
    sent: Dispatch
    prompt: str
    read_receipt: Callable[[str], Receipt]


def run_together(
    root: Path,
    stream: str,
    sittings: Sequence[Sitting],
    reader: Reader,
    keep: Callable[[Dispatch, Receipt], None],
    supervision: Supervision,
) -> dict[str, VellumError]:
    """`keep` journals each receipt as it comes. Returns the error of each role that gave none."""
    cancel = supervision.cancel or Event()
    waiting = {sitting.sent.role for sitting in sittings}
    errors: dict[str, VellumError] = {}

    def sit(sent: Dispatch, prompt: str, read_receipt: Callable[[str], Receipt]) -> None:
        def progress(_: str, seconds: float) -> None:
            roles = sorted(waiting)
            if supervision.progress and roles[0] == sent.role:  # One line speaks for them all.
                supervision.progress(", ".join(roles), seconds)

        watch = Supervision(progress, cancel)
        try:
            keep(sent, run_review(root, stream, sent, reader, prompt, read_receipt, watch))
        except VellumError as error:
            errors[sent.role] = error
        finally:
            waiting.discard(sent.role)

    with ThreadPoolExecutor(len(sittings)) as pool:
        try:
            futures = [pool.submit(sit, *sitting) for sitting in sittings]
            wait(futures)
        except KeyboardInterrupt:  # Only this thread hears it.
            cancel.set()
            raise
    for future in futures:
        future.result()
    return dict(sorted(errors.items()))
