"""Models as readers, through the person's own commands."""

import json
import os
import signal
import subprocess
import time

import pytest

from tests.book.readers import provenance, proving, python, run, saying
from tests.support import AXES, BLIND, JOURNAL, chapter, prose

FIELDS = f"verdict: Engaged\naxes: {AXES}\nput_down_point: none"
VERDICT = "print('---\\nverdict: ENGAGED\\n---')"
ENGAGED = f"{VERDICT}; {proving()}"


@pytest.mark.parametrize(
    "reply",
    [
        f"---\n{FIELDS}\n---\nNotes.",
        f"Sure! Here it is.\n\n---\n\nMy thoughts.\n\n---\n{FIELDS}\n---",
        f"```markdown\n---\n{FIELDS}\n---\nNotes.\n```",
        f"Here:\r\n```yaml\r\n{FIELDS}\r\n```\r\n",
        f"---\nverdict: LOST\n---\nNo, wait.\n---\n{FIELDS}\n---",
        f"---\n# my report\n{FIELDS}\n---\n\nVerdict: it is good.\n\n---\nThanks.",
        "---\nverdict: ENGAGED\nput_down_point: None: it held me\n---",
    ],
)
def test_a_reply_bare_or_fenced_after_any_chatter(book, reply):
    book.ok("read run blind 4 --command", saying(reply))
    read = provenance(book, 4)
    assert (read["verdict"], read["binding"], read["ok"]) == ("ENGAGED", "bound", True)


def test_the_reader_gets_the_text_its_role_and_an_empty_folder_but_no_shell(book):
    checks = (
        "import os, sys; text = sys.stdin.buffer.read().decode()\n"
        "assert 'bridge 4x23' in text and 'quota' not in text and not os.listdir()\n"
        "assert os.environ['VELLUM_ROLE'] == 'blind-reader' and sys.argv[1] == '$HOME; x'\n"
    )
    reply = f"{VERDICT}; {proving('text.encode()')}"
    book.ok("read run blind 4 --command", python(checks + reply)[:-1] + ', "$HOME; x"]')
    assert "witnessed" in provenance(book, 4)["records"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (python("import time; time.sleep(60)"), "timed out"),
        (python(f"import sys; {ENGAGED}; sys.exit('out of credit')"), "out of credit"),
        (python("while True: print('x' * 9999)"), "limit of 2 MB"),
        (python("import sys\nwhile True: sys.stderr.write('x' * 9999)"), "limit of 2 MB"),
        (python("pass"), "printed nothing"),
        (saying("I was ENGAGED, I think."), "no verdict"),
        (saying("---\nverdict: ENGAGED\n---\nMy final verdict is LOST."), "two verdicts"),
        (saying("---\nverdict: SPLENDID\n---"), "SPLENDID"),
        (python("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"), "no verdict"),
        (python("import sys; sys.stdout.buffer.write(bytes(range(256)))"), "no verdict"),
        ("no-such-program-anywhere", "not found"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_reader_that_fails_leaves_the_old_report_whole(book, command, cause):
    before = book.read(BLIND)
    done = book.run(
        f"read run blind 4 --timeout {0.3 if cause == 'timed out' else 60} --command", command
    )
    assert done.code == 2
    assert cause in done.err
    assert book.read(BLIND) == before
    read = provenance(book, 4)
    assert (read["ok"], read["tries"][-1]["known_by"]) == (True, "failed")


def test_text_edited_while_the_reader_runs_leaves_the_read_stale(book):
    edits = f"open({str(book.path(chapter(4)))!r}, 'a').write('More.'); {ENGAGED}"
    done = book.json("read run blind 4 --command", python(edits))
    assert (done.code, done.techniques) == (1, ["read-stale"])


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_cancelling_ends_the_reader_and_its_children(book, tmp_path, name):
    pids = tmp_path / "pids"
    reader = (
        "import os, subprocess, time\n"
        "child = subprocess.Popen(['sleep', '90'])\n"
        f"open({str(pids)!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}'); time.sleep(90)"
    )

    def as_in_a_terminal():
        """A test run in the background would pass on its own deafness to Ctrl-C."""
        signal.signal(getattr(signal, name), signal.SIG_DFL)

    with book.spawn(
        "read run blind 4 --command",
        python(reader),
        stderr=subprocess.PIPE,
        preexec_fn=as_in_a_terminal,
    ) as process:
        assert wait_until(lambda: pids.exists() and pids.read_text())
        process.send_signal(getattr(signal, name))
        assert b"Traceback" not in process.communicate()[1]
        assert process.returncode == 130
    assert wait_until(lambda: not any(map(is_running, pids.read_text().split())))
    assert "cancelled" in provenance(book, 4)["tries"][-1]["cause"]


def test_a_child_that_outlives_the_reader_is_ended(book, tmp_path):
    beats = tmp_path / "beats"
    child = (
        f"import time\nfor _ in range(9000): open({str(beats)!r}, 'a').write('.'); time.sleep(0.01)"
    )
    reader = (
        f"import os, subprocess, sys\nsubprocess.Popen([sys.executable, '-c', {child!r}])\n"
        f"while not os.path.exists({str(beats)!r}): pass\n{ENGAGED}"
    )
    book.ok("read run blind 4 --command", python(reader))

    def is_still():
        before = beats.stat().st_size
        time.sleep(0.3)
        return beats.stat().st_size == before

    assert wait_until(is_still)


def test_due_takes_the_chapters_that_need_a_read_by_a_named_reader(book):
    assert book.run("read run blind --due").code == 2
    book.ok("config set readers.house.command", python(ENGAGED))
    book.ok("outline pivotal 1-3")
    run(book, "blind 3", "LOST")
    done = book.json("read run blind --due --reader house")
    assert (done.code, done.data["written"]) == (1, [BLIND.replace("04", n) for n in ("01", "02")])
    book.append(chapter(3), "More.")
    assert book.run("read run blind --due").code == 1
    assert provenance(book, 3)["history"] == ["LOST"], "no model could lift it, so none is asked"
    book.set_prose(3, prose(3, 36))
    book.ok("read run blind --due")
    assert provenance(book, 3)["reader"] == "house"


def test_a_models_pass_is_held_to_the_rule(book):
    done = run(
        book, "beta", "PASS", "{voice: 7, structure: 7, depth: 7, specificity: 7, reader: 7}"
    )
    assert (done.code, done.techniques) == (1, ["beta-pass-rule"])


def test_a_models_own_score_must_be_its_mean(book):
    done = run(book, "beta", "PASS", f"{AXES}\nscore: 9")
    assert done.code == 1
    assert "`score` is 9" in done.findings[0]["issue"]


@pytest.mark.parametrize(
    ("reply", "kept"), [("Verdict: nice.", ["Verdict: nice."]), ("Bad key.", []), (None, [])]
)
def test_a_failed_try_keeps_only_an_attempt_at_a_verdict(book, reply, kept):
    book.run("read run blind 4 --command", saying(reply) if reply else python("pass"))
    name = json.loads(book.read(JOURNAL).splitlines()[-1])["data"]["reply"]
    assert [book.read(f".vellum/objects/{each}").strip() for each in [name] if each] == kept


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("kb/project-config.json", '{\n"stop_gate": "maybe",\n"word_band": 7}'),
        ("kb/exemptions.json", '{"exemptions": [\n{"key": 1},\n{"key": "a", "size": "big"}]}'),
        ("kb/genres.toml", "[noir]\ndialogue = 3\nscene_words = [2, 1]\nchapter_words = [1, 2]"),
    ],
)
def test_a_refused_file_names_every_bad_field_with_its_line(book, file, text):
    book.write(file, text)
    said = book.run("genre list" if "genres" in file else "readiness").err
    assert f"{file}:2" in said
    assert "Also, on line 3" in said
