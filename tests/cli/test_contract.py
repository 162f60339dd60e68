"""What holds for every command."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.support import REPO, chapter
from vellum.cli.main import main
from vellum.cli.parser import parse
from vellum.commands.index import commands
from vellum.desks.rules import all_rules, rules_under

CHECKS = [
    "status",
    "readiness",
    "state check 6",
    "gate outline 2",
    "ledger check",
    "bible validate",
    "bible links",
    "wordcount",
    "genre list",
    "dismiss --list",
    "provenance",
    "findings",
    "read diff beta",
    "rubric",
    "explain",
    "explain dead-character",
    "config get",
]
FINDING_FIELDS = {"audit", "technique", "severity", "location", "issue", "fix", "confidence", "key"}


@pytest.mark.parametrize("line", CHECKS)
def test_a_check_answers_in_every_format_and_writes_nothing(book, line):
    book.replace(chapter(2), "mentions: []", "mentions: [character-zed]")
    before = book.snapshot()
    text, whole, lines = book.run(line), book.json(line), book.run(f"--format jsonl {line}")
    assert text.code == whole.code == lines.code == (0 if whole.data["ok"] else 1)
    assert [json.loads(each) for each in lines.out.splitlines()] == whole.data["findings"]
    assert all(finding.keys() == FINDING_FIELDS for finding in whole.data["findings"])
    assert {finding["technique"] for finding in whole.data["findings"]} <= all_rules().keys()
    assert text.out
    assert book.snapshot() == before


@pytest.mark.parametrize(
    "line", ["readiness", "redaness", "chapter", "read run beta --nope", "-C gone status"]
)
def test_what_cannot_run_is_exit_2_with_json_too(empty, line):
    done = empty.json(line)
    assert (done.code, done.data["ok"], len(done.findings)) == (2, False, 1)
    assert empty.run(line).err.startswith("vellum: ")


@pytest.mark.parametrize("command", commands(), ids=lambda command: command.name)
def test_every_command_has_help_with_an_example_that_parses(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.name.split(), "--help"])
    assert command.example in capsys.readouterr().out
    words = shlex.split(command.example)
    if words[0] == "vellum" and not {"<", "|", ">"} & set(words):
        assert parse(words[1:]).command is command


@pytest.mark.parametrize("words", ["", "chapter", "chapter accept"])
def test_help_as_a_word_prints_the_same_help(words, capsys):
    for line in (f"help {words}", f"{words} --help"):
        with pytest.raises(SystemExit):
            main(line.split())
    printed = capsys.readouterr().out
    first_half = printed[: len(printed) // 2]
    assert f"usage: vellum {words}" in first_half
    assert printed == first_half * 2


@pytest.mark.parametrize(
    ("line", "personal"),
    [
        ("outline approve 1", True),
        ("chapter accept 1", True),
        ("dismiss a:b --reason r", True),
        ("dismiss --list", False),
        ("read carry beta --reason r", True),
        ("read record beta --reader R f", True),
        ("read run beta --command c", True),
        ("read run beta --reader r", False),
        ("journal repair", True),
        ("export build", False),
    ],
)
def test_the_persons_acts_are_declared(line, personal):
    args = parse(shlex.split(line))
    assert args.command.personal(args) == personal


def test_the_project_is_found_upward_and_a_bare_vellum_prints_status(book, empty):
    assert empty.run("-C", book.path("kb/characters")).out == book.run("status").out


def test_a_finding_in_a_pipe_is_one_line_with_no_escape_codes(book):
    book.replace(chapter(2), "status: final", 'status: "\\e[2J[/end]\\nx"')
    assert book.run("ledger check").out.startswith(
        f"{chapter(2)}:4: blocker: In chapter-02.md, `status` is “\ufffd[2J[/end] x”"
    )


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_shows_brackets_as_text_and_respects_no_color(book, monkeypatch, no_color):
    import pty

    book.replace(chapter(1), "Tide 1", '"[sic] [/end]"')
    book.replace(chapter(1), "target: none", "target: 9")
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm-256color")
    ours, theirs = pty.openpty()
    assert book.spawn("wordcount", stdout=theirs).wait() == 1
    shown = os.read(ours, 65536).decode()
    assert "[sic] [/end]" in shown
    assert ("\x1b[33m" in shown) == (not no_color)


def test_a_closed_pipe_is_no_error(book):
    with book.spawn("explain --json", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_that_is_lost_is_an_error(book):
    with open("/dev/full", "wb") as full:
        process = book.spawn("readiness --json", stdout=full, stderr=subprocess.PIPE)
        said = process.communicate()[1]
    assert process.returncode == 2
    assert b"No space" in said
    assert b"Traceback" not in said


def test_a_bug_is_a_message_and_a_log_not_a_traceback(book, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(book.root)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("vellum.desks.book.model.book.load_config", lambda _: 1 / 0)
    assert main(["readiness"]) == 2
    [log] = tmp_path.glob("vellum-crash-*")
    assert str(log) in capsys.readouterr().err
    assert "Traceback" in log.read_text()


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("state check 6", {"pydantic", "rich", "textual", "markdown_it"}),
        ("readiness", {"pydantic", "rich", "textual"}),
    ],
)
def test_a_quick_check_imports_little(book, line, unwanted):
    book.ok("state rebuild")
    code = (
        f"import sys; from vellum.cli.main import main; main({line.split()}); print(*sys.modules)"
    )
    environment = {**os.environ, "PYTHONPATH": str(REPO)}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=book.root, env=environment, capture_output=True, text=True
    )
    assert "vellum.desks.book.model.book" in done.stdout
    assert unwanted.isdisjoint(done.stdout.split())


def test_completion_knows_the_commands(empty):
    assert all(word in empty.run("completion bash").out for word in ("readiness", "--epub"))


def test_the_sample_is_clean_and_exports(empty):
    empty.ok("init --sample copy")
    assert empty.ok("-C copy wordcount --strict")["findings"] == []
    assert empty.ok("-C copy ledger check")["findings"] == []
    empty.ok("-C copy export build --epub")
    assert empty.run("init --sample copy").code == 2


def test_the_first_edit_to_the_sample_leaves_its_reads_stale(empty):
    empty.ok("init --sample")
    empty.replace(chapter(4), " the ", " a ")
    assert empty.json("readiness").techniques == ["read-stale"]


class TestSettings:
    @pytest.fixture
    def file(self, tmp_path, monkeypatch):
        monkeypatch.setenv("VELLUM_CONFIG", str(tmp_path / "deep" / "config.toml"))
        return tmp_path / "deep" / "config.toml"

    def test_set_get_and_unset_keep_the_persons_comments(self, empty, file):
        empty.ok("config set readers.a.command", "llm -m 'big one'")
        file.write_text(
            "# mine\n" + file.read_text().replace('["llm",', '[\n  "llm",\n') + "# end\n"
        )
        for line in (
            "set theme dark",
            "set readers.a.timeout 60",
            "set readers.a.command cat",
            "unset theme",
        ):
            empty.ok(f"config {line}")
        assert empty.ok("config get")["settings"] == {
            "readers.a.command": ["cat"],
            "readers.a.timeout": 60,
        }
        assert [line for line in file.read_text().splitlines() if "#" in line] == [
            "# mine",
            "# end",
        ]

    @pytest.mark.parametrize("line", ["set colour red", "set readers.a.timeout soon", "get editor"])
    def test_a_wrong_key_or_value_is_refused(self, empty, file, line):
        assert (empty.run(f"config {line}").code, file.exists()) == (2, False)

    def test_a_damaged_file_is_named_and_kept(self, empty, file):
        file.parent.mkdir()
        file.write_text("theme = 'a'\neditor = \n")
        done = empty.run("config set theme b")
        assert done.code == 2
        assert "config.toml:2:" in done.err
        assert file.read_text() == "theme = 'a'\neditor = \n"


def test_only_the_rules_of_a_book_and_of_tokens_say_that_they_may_be_dismissed():
    """No other desk keeps dismissals, and none is kept for a design's reviews or hand-off."""
    of_books = {rule.id for rule in rules_under("vellum.desks.book")}
    dismissible = {rule.id for rule in all_rules().values() if rule.dismissible}
    assert dismissible & of_books
    assert {name.partition(".")[0] for name in dismissible - of_books} == {"token"}
