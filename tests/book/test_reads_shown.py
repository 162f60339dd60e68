"""What status, readiness, provenance and the manifest say of reads, and the offer to adopt."""

import json

import pytest

from tests.book import readers
from tests.book.readers import answer, issue, provenance
from tests.book.test_read_by import bring_in, send_back
from tests.book.test_reader_commands import book as book
from tests.book.test_reader_commands import says
from tests.cli.test_running import run
from tests.support import REPO, Project, chapter, small_book
from vellum.cli.terminal_face import TerminalFace
from vellum.commands.face import Face


def manifest(book):
    book.ok("export build")
    return json.loads(book.read("export/manifest.json"))["reads"][-1], book.read(
        "export/manifest.md"
    )


def beta_line(book):
    return book.ok("status")["gates"]["beta"]["summary"]


def test_packets_that_are_out_come_before_revising(book):
    for name in ("Cy", "Di", "Ed"):
        issue(book, "beta", name)
    answer(book, "beta", "Ann", 8)
    answer(book, "beta", "Sam", 4)
    assert beta_line(book) == "2 of 5 back; so far REVISE, bound"
    status = book.ok("status")
    assert status["next"][0]["issue"].startswith("2 of 5 back")
    assert status["awaited"] == {"back": ["Ann", "Sam"], "out": ["Cy", "Di", "Ed"]}
    assert "beta: 2 of 5 back" in book.run("provenance").out
    book.ok("reader set-aside Sam --reason Kin")
    assert "PASS (2 of 5 back)" in manifest(book)[1]


def test_a_set_aside_and_an_overall_mark_are_shown_everywhere(book):
    says(book, "Ann", "overall=8")
    answer(book, "beta", "Smn", 4)
    book.ok("reader rename Smn Sam")
    book.ok("reader set-aside Sam --reason 'Hates | boats.'")
    read, page = manifest(book)
    for shown in (page, *(book.run(line).out for line in ("status", "readiness", "provenance"))):
        assert "Hates" in shown
        assert "one overall mark" in shown
    assert [(each["reader"], each["overall"]) for each in read["round"]["readers"]] == [
        ("Ann", True)
    ]
    assert read["set_aside"][0]["reason"] == "Hates | boats."
    assert "| Smn | Sam |" in page


def test_a_pass_at_the_fourth_try_is_not_a_clean_one(book):
    for score in (5, 6, 7, 8):
        answer(book, "beta", "Ann", score)
    assert beta_line(book) == "PASS, bound; 3 of 4 verdicts were REVISE"
    assert "3 of 4 verdicts were REVISE" in book.run("readiness").out
    assert "REVISE, REVISE, REVISE, PASS" in book.run("provenance").out
    assert "REVISE, REVISE, REVISE, PASS" in manifest(book)[1]


def test_a_first_pass_is_a_clean_one(book):
    readers.run(book, "beta", "PASS")
    assert beta_line(book) == "PASS, bound"


def test_the_manifest_says_who_read_what(book):
    answer(book, "beta", "Ann", 8)
    send_back(book, "2x5")
    bring_in(book)
    book.replace(chapter(3), "3x3 and counted", "3x3 and lost")
    book.ok("read carry beta --reason Word")
    read, page = manifest(book)
    assert read["binding"] == "extended"
    assert read["coverage"]["readers"] == [
        {"reader": "Ann", "way": "round", "words": 1190},
        {"reader": "Eve Marsh", "way": "editor", "words": 1200},
    ]
    assert read["carried"][0]["words"] == 10
    assert "| beta | the author | carried | 10 of 1,210 |" in page
    assert "Eve Marsh read 1,200 as editor" in book.run("provenance").out
    assert "changes since were read by Eve Marsh" in book.run("status").out
    book.ok("reader set-aside 'Eve Marsh' --reason Skimmed")
    assert provenance(book)["set_aside"][0]["reader"] == "Eve Marsh"


def test_a_not_ok_stays_on_the_record(book):
    answer(book, "beta", "Ann", 8)
    book.replace(chapter(2), "2x3 and counted", "2x3 and lost")
    says(book, "Cy", "verdict=NOT-OK", "notes=Lost is wrong.", subject="changes")
    assert "Lost is wrong." in book.run("reader list Cy").out
    assert [step["way"] for step in book.ok("read coverage")["next"]] == ["objection"]
    book.ok("reader set-aside Cy --reason Meant")
    readers.run(book, "changes", "OK")
    answer(book, "beta", "Di", 9)
    read, page = manifest(book)
    assert "PASS, NOT-OK, OK, PASS" in page
    assert read["history"] == ["PASS", "PASS"]
    assert "Cy is set aside: “Meant”" in book.run("status").out
    assert book.ok("reader list")["readers"][-1]["notes"] == "Notes."


def test_one_carry_for_two_gates_is_one_step(book):
    answer(book, "beta", "Ann", 8)
    book.replace(chapter(4), "4x3 and counted", "4x3 and lost")
    [step] = book.ok("status")["next"]
    assert "`vellum read carry --all --reason TEXT`" in step["fix"]


@pytest.fixture
def unadopted(tmp_path):
    return small_book(tmp_path / "book", is_adopted=False)


class Person(Face):
    can_ask = True

    def __init__(self, *answers):
        self.answers, self.shown = list(answers), ""

    def show(self, blocks):
        self.shown += " ".join(block.text for block in blocks)

    def confirm(self, question):
        return self.answers.pop(0)


def test_two_adoptions_are_one_step(unadopted):
    [step] = unadopted.ok("status")["next"]
    assert "`vellum read adopt --all`" in step["fix"]


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("export build", [True, True]),
        ("export build", [True, False]),
        ("export build --draft", []),
        ("chapter accept 4", [True]),
        ("chapter finalize --all", [True]),
        ("chapter finalize 4", [False]),
        ("chapter accept 2", []),
    ],
)
def test_adoption_is_offered_where_a_gate_waits_for_it(unadopted, line, answers):
    person = Person(*answers)
    assert run(unadopted, line, person).ok == all(answers)
    assert person.answers == []
    assert person.shown.count("give your word") == len(answers)
    assert provenance(unadopted, 4)["adopted"] == (answers[:1] == [True])


def test_adoption_is_not_offered_to_a_script_or_an_agent(unadopted, monkeypatch):
    monkeypatch.setenv("CLAUDECODE", "1")
    agent, script = Person(True, True), Person(True, True)
    agent.may_be_agent = TerminalFace().may_be_agent
    assert not run(unadopted, "export build", agent).ok
    assert not run(unadopted, "export build --json", script).ok
    assert agent.answers == script.answers == [True, True]
    assert unadopted.run("export build").code == 1


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_sample_has_sealed_reads_and_says_whose(tmp_path, line_end):
    sample = Project(tmp_path / "sample")
    sample.ok("init --sample .")
    for path in sample.root.rglob("*.md"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", line_end))
    for read in sample.ok("provenance")["reads"]:
        assert (read["binding"], read["records"]) == ("bound", ["stamp", "witnessed"])
        assert read["reader"] == "model-written-sample"
    sample.ok("export build")
    sample.append(chapter(1), "\nAnd one line more.\n")
    assert sample.run("export build").code == 1


def test_the_checkout_is_ready():
    assert Project(REPO).ok("status")["ready"], "run docs/make_sample_reads.py"
