"""A fault in the app is reported with where it arose, and without the values at hand."""

import re
import tempfile
from functools import partialmethod
from pathlib import Path

import pytest

from vellum.core.system.crash import crash_error
from vellum.tui.app import VellumApp, run_app
from vellum.tui.book.overview import Overview

SECRET = "sk-model-written-key"


def faulty(*_):
    command = f"llm --key {SECRET}"
    return len(command) / 0


@pytest.mark.parametrize("method", ["show", "on_mount"], ids=["in a worker", "in a handler"])
def test_a_crash_log_names_the_place_and_holds_no_local_values(
    book, tmp_path, monkeypatch, capfd, method
):
    monkeypatch.chdir(book.root)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(
        VellumApp, "run", partialmethod(VellumApp.run, headless=True, size=(80, 24))
    )
    monkeypatch.setattr(Overview, method, faulty, raising=False)
    with pytest.raises(RuntimeError, match="ZeroDivisionError") as stopped:
        run_app()
    message = str(crash_error(stopped.value))
    log = Path(re.search(r"with (.+\.log)", message)[1]).read_text()
    assert "in faulty" in log
    assert SECRET not in log
    assert SECRET not in message
    assert SECRET not in "".join(capfd.readouterr())
