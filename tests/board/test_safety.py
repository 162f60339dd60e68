"""Whatever is done, and wherever it is stopped, no word is lost and the ledger only grows."""

import os
import random
import shutil
import subprocess
import sys
from itertools import count

import pytest

from tests.board.boards import HOME, LOGS, Desk
from tests.support import REPO

TITLES = ["Mara", "Été à Paris", "海の色", "a [b] *c*", "<script>", "1984", "no", "x · y", "C# |"]
TAGS = ["", "plot", "a: b", "no", "*x*", "none"]
KILLED_AT_CALL = """
import os, signal, sys
from vellum.cli.main import main
left = int(sys.argv[1])
def fatal(real):
    def call(*args, **kwargs):
        global left
        left -= 1
        if not left:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return real(*args, **kwargs)
    return call
os.replace, os.unlink = fatal(os.replace), fatal(os.unlink)
sys.exit(main(sys.argv[2:]))
"""


def random_verb(chance, desk, word):
    board = desk.board
    ideas = [page.stem for page in board.live("ideas")] or ["gone"]
    cards = [page.subject for page in board.cards]
    one, other = chance.choice(ideas), chance.choice(ideas)
    pair = (
        [page.stem for page in chance.choice(board.conflicts)] if board.conflicts else [one, other]
    )
    title = f"{chance.choice(TITLES)} {chance.randrange(3)}"
    card = ["--tag", chance.choice(TAGS), "--summary", f"{word} [[{chance.choice(cards)}|{word}s]]"]
    cites = ["--cites", ",".join(chance.sample(cards, min(len(cards), chance.randrange(3))))]
    return chance.choice(
        [
            ["add-source", chance.choice(["books", "Field notes"]), title, "--summary", word],
            ["add-idea", title, *card, *cites],
            ["add-idea", title, *card, "--conflicts", f"{one},{other}"],
            ["add-idea", title, "--summary", word, "--conflicts", one],
            ["archive", one, "--yes"],
            ["resolve", *pair, "--keep", chance.choice(["A", "B", "both"]), "--yes"],
            ["merge", one, other],
            ["merge", *pair],
            ["log", f"ideas/{one}", "--delta", "a\n·b"],
            ["synced", "--yes"],
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_random_verbs_keep_the_board_whole(desk, seed):
    chance, words, done = random.Random(seed), {"chapter 3", "chapter 9", "The sea"}, 0
    for step in range(30):
        before, ledger, word = desk.snapshot(), desk.read(LOGS), f"word{step}x"
        verb = random_verb(chance, desk, word)
        result = desk.json("board", *verb, "--reason", "Chance")
        if result.code:
            assert desk.snapshot() == before
            assert set(result.techniques) <= {"cannot-run", "board.title-taken", "board.ref-cycle"}
            continue
        done += 1
        words |= {word} if verb[0].startswith("add") else set()
        texts = [page.document.body for page in desk.board.pages.values() if page.is_card]
        assert [w for w in words if not any(w in text for text in texts)] == [], verb
        assert desk.read(LOGS).startswith(ledger) and desk.read(LOGS) != ledger  # noqa: PT018
        check = desk.json("board check")
        assert set(check.techniques) <= {"board.conflict-open", "board.output-behind"}, verb
        assert desk.ok("board index")["written"] == []
    assert done >= 12


def contents(desk):
    files = desk.snapshot().items()
    return {name: data for name, data in files if data and "vellum" not in name}


def test_a_kill_at_any_step_of_a_verb_loses_nothing(desk, tmp_path):
    verb = ["board", "merge", "early", "late", "--reason", "One"]
    before, outcomes = contents(desk), []
    for call in count(1):
        copy = Desk(shutil.copytree(desk.root, tmp_path / str(call)))
        command = [sys.executable, "-c", KILLED_AT_CALL, str(call), *verb]
        environment = {**os.environ, "PYTHONPATH": str(REPO)}
        if not subprocess.run(
            command, cwd=copy.root, env=environment, capture_output=True
        ).returncode:
            break
        ideas = "".join(file.read_text() for file in copy.path(f"{HOME}/ideas").rglob("[el]*.md"))
        assert "chapter 3" in ideas
        assert "chapter 9" in ideas
        assert bool(copy.found("interrupted")) == copy.path(".vellum/pending.json").exists()
        copy.ok("board index")
        assert set(copy.json("board check").techniques) <= {"board.output-behind"}
        outcomes.append(contents(copy))
    after = contents(copy)
    assert all(outcome in (before, after) for outcome in outcomes)
    assert (outcomes[0], outcomes[-1]) == (before, after)


def test_a_retry_after_an_interruption_writes_no_second_entry(desk, monkeypatch):
    replace, calls, verb = os.replace, count(), "board log late --delta a --reason Once"

    def stopped_on_the_third(*paths):
        if next(calls) == 2:
            raise KeyboardInterrupt
        replace(*paths)

    monkeypatch.setattr(os, "replace", stopped_on_the_third)
    assert [desk.run(verb).code for _ in range(2)] == [130, 2]
    assert desk.read(LOGS).count("Once") == 1
