"""A key that a failed reader prints, or that is in its command, is shown once and never stored."""

import json
import re
from pathlib import Path

import pytest

from tests.book.readers import issue, python
from tests.plan.plans import PLAN, REQUEST, Workshop
from tests.support import posix_only, tool
from tests.team.designs import DESIGN, Shop
from vellum.core.storage import objects
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder, load_journal
from vellum.core.system.crash import crash_error
from vellum.review import recording

KEY = "sk-made-up-12345"
FAILING = {
    "stderr": python(f"import sys; sys.exit('Bad key {KEY}')"),
    "stdout": python(f"print('Bad key {KEY}'); exit(1)"),
    "exit 0": python(f"print('Bad key {KEY}')"),
    "a variable for a program": f"API_KEY=with/a/slash/{KEY} llm",
    "one word for a whole line": json.dumps([f"llm --key {KEY}"]),
}


def files_with_key(project):
    return [name for name, data in project.snapshot().items() if data and KEY.encode() in data]


@pytest.mark.parametrize("how", FAILING)
def test_a_books_reader(book, how):
    done = book.run("read run blind 4 --command", FAILING[how])
    assert done.code == 2
    assert KEY in done.err
    book.ok("export build")
    assert files_with_key(book) == []


@pytest.mark.parametrize("how", FAILING)
def test_a_plans_critics_and_a_teams_lenses(tmp_path, how):
    plan, team = Workshop(tmp_path / "plan"), Shop(tmp_path / "team")
    plan.write_plan()
    plan.ok(f"plan start {PLAN} --request", REQUEST)
    for project, line in ((plan, "plan run panel"), (team, "team run lenses")):
        assert project.run(f"{line} --command", FAILING[how]).code != 0
        assert b'"failed"' in b"".join(filter(None, project.snapshot().values()))
        assert files_with_key(project) == []


def test_what_a_teams_gate_prints(tmp_path, monkeypatch):
    tool("bash")
    monkeypatch.setenv("SOME_KEY", KEY)
    team = Shop(tmp_path / "team")
    team.replace(DESIGN, "test -f names.txt", json.dumps("echo $SOME_KEY >&2; exit 3"))
    team.emit()
    assert KEY in team.json("team gate listed").out
    assert files_with_key(team) == []


def fail_as_released(project, stream):
    """Journals a failure of the last dispatch as the first release did."""
    with changing(project.root) as change:
        *_, sent = recording.Reviews(load_journal(change.files, stream)).dispatches.values()
        data = {
            "dispatch": sent.id,
            "subject": sent.subject,
            "cause": f"The reader's command failed with exit code 1. It said: “Bad key {KEY}”",
            "reply": objects.keep(change, f"VERDICT: {KEY}"),
        }
        Recorder(change, stream).add(recording.Failed(**data))


def test_a_key_in_an_old_journal_goes_no_further(book):
    issue(book, "blind 4", "Ann")
    fail_as_released(book, "book")
    shown = book.json("provenance").out
    assert "exit code 1" in shown
    assert KEY not in shown + book.run("provenance").out
    book.ok("export build")
    assert [name for name in files_with_key(book) if not name.startswith(".vellum/")] == []


@pytest.mark.parametrize("line", ["plan log", "plan gate", "status"])
def test_a_key_in_a_plans_old_journal_is_not_shown(tmp_path, line):
    plan = Workshop(tmp_path / "plan")
    plan.write_plan()
    plan.ok(f"plan start {PLAN} --request", REQUEST)
    plan.run("plan run panel --command", python("exit(1)"))
    [journal] = plan.path(".vellum/journal").glob("plan*.jsonl")
    fail_as_released(plan, journal.stem)
    done = plan.json(line)
    assert done.code != 2
    assert KEY not in done.out + plan.run(line).out


def test_a_crash_log_has_the_place_but_not_the_message(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(ValueError, match=KEY) as caught:
        int(KEY)
    assert KEY in str(crash_error(caught.value))
    [log] = tmp_path.glob("vellum-crash-*")
    assert "test_secrecy.py" in log.read_text()
    assert KEY not in log.read_text()


@posix_only
def test_a_review_without_a_verdict_is_kept_outside_the_project(book):
    done = book.json("read run blind 4 --command", python(f"print('Fine. ' * 99 + '{KEY}')"))
    assert done.code == 2
    kept = Path(re.search(r"kept in (.+\.txt)", done.findings[0]["issue"])[1])
    assert kept.read_text() == f"{'Fine. ' * 99}{KEY}\n"
    assert kept.is_relative_to(Path.home())
    assert kept.stat().st_mode & 0o077 == 0
    assert files_with_key(book) == []
    assert kept.name not in book.read(".vellum/journal/book.jsonl")
