"""`vellum reader` and `vellum read coverage`. Every verdict here is a model-written fixture."""

import pytest

from tests.book import readers
from tests.book.readers import answer, issue
from tests.support import BETA, BLIND, chapter, prose, small_book


@pytest.fixture
def book(tmp_path):
    """Bea has read chapter 4 blind, and nobody the book."""
    book = small_book(tmp_path / "book", is_adopted=False)
    book.path(BETA).unlink()
    book.path(BLIND).unlink()
    answer(book, "blind 4", "Bea", verdict="ENGAGED")
    return book


def says(book, name, *answers, subject="beta"):
    given = (word for each in answers for word in ("--answer", each))
    assert book.json(f"read record {subject} --yes --reader", name, *given).code in (0, 1)


def states(book):
    return [(row["name"], row["state"]) for row in book.ok("reader list")["readers"]]


def is_open(book):
    return book.run("readiness").code == 0


def test_the_list_says_who_counts_and_why(book):
    readers.run(book, "beta", "PASS")
    says(book, "Ann", "overall=6")
    issue(book, "beta", "Ann")
    says(book, "Ann", "overall=8", "notes=The boats stay with me.")
    says(book, "Zed", "ran_out_at=2")
    issue(book, "beta", "Sam")
    assert [state for _, state in states(book)] == [
        *("shown", "replaced", "counts", "no-verdict", "out", "counts")
    ]
    shown = book.run("reader list").out
    assert "8 overall" in shown
    assert "ran out of time in chapter 2" in shown
    assert "people come first" in shown
    assert "The boats stay" not in shown
    assert "The boats stay" in book.run("reader list ann").out
    book.ok("chapter move 2 3")
    assert book.ok("reader list Zed")["readers"][0]["reach"] == "ran out of time in chapter 3"


def test_a_reader_is_set_aside_and_restored(book):
    answer(book, "beta", "Ann", 8)
    answer(book, "beta", "Sam", 4)
    assert not is_open(book)
    assert "now holds" in book.ok("reader set-aside sam --reason 'Hates boats.'")["message"]
    assert is_open(book)
    assert "verdict: PASS" in book.read(BETA)
    assert "Hates boats." in book.run("reader list").out
    book.ok("reader restore Sam")
    assert not is_open(book)
    assert "verdict: REVISE" in book.read(BETA)


def test_no_gate_opens_on_nobody(book):
    answer(book, "beta", "Ann", 8)
    assert "has no verdict" in book.ok("reader set-aside Ann --reason Kin")["message"]
    assert not is_open(book)


def test_one_put_down_is_set_aside(book):
    answer(book, "beta", "Ann", 8, put_down_points='["ch 2: slow"]')
    assert book.json("reader set-aside Ann --chapter 3 --reason Slow").code == 2
    assert not is_open(book)
    book.ok("reader set-aside Ann --chapter 2 --reason Meant")
    assert is_open(book)
    assert "on chapter 2, set aside: “Meant”" in book.run("reader list").out


def test_two_spellings_become_one_voice(book):
    book.configure(min_readers=2)
    answer(book, "beta", "Ann", 8)
    answer(book, "beta", "Mrs Hale", 9)
    assert is_open(book)
    assert "one voice" in book.ok("reader rename 'Mrs Hale' Ann")["message"]
    assert states(book)[:2] == [("Ann", "replaced"), ("Ann", "counts")]
    assert not is_open(book)


@pytest.mark.parametrize("name", ["Sam", "unnamed"])
def test_a_packet_is_withdrawn(book, name):
    book.ok("read packet beta", *(("--reader", name) if name == "Sam" else ()))
    assert f"vellum reader withdraw {name}" in book.run("status").out
    book.ok("reader withdraw", name)
    assert (name, "withdrawn") in states(book)
    assert " back" not in book.run("status").out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("reader list Bee", "Did you mean “Bea”?"),
        ("reader restore Bee", "Did you mean “Bea”?"),
        ("reader withdraw Nobody", "`vellum reader list`"),
        ("reader set-aside Bea --reason ' '", "needs a reason"),
        ("reader set-aside Sam --reason Late", "vellum reader withdraw Sam"),
        ("reader rename Bea ''", "missing"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(book, line, said):
    issue(book, "beta", "Sam")
    before = book.snapshot()
    done = book.json(line)
    assert done.code == 2
    assert said in done.data["error"]
    assert book.snapshot() == before


def test_with_no_reader_all_is_unread(book):
    found = book.ok("read coverage")
    assert found["unread"] == found["words"] == 1210
    assert [step["way"] for step in found["next"]] == ["read"]
    assert book.ok("read coverage blind 4")["unread"] == 0


def test_an_edit_is_unread_and_then_carried(book):
    answer(book, "beta", "Ann", 8)
    book.replace(chapter(4), "4x3 and counted", "4x3 and numbered")
    found = book.ok("read coverage")
    assert (found["read"], found["carried"], found["unread"]) == (1200, 0, 10)
    [passage] = found["passages"]
    assert (passage["file"], passage["change"]) == (chapter(4), "changed")
    assert "numbered" in book.read(chapter(4)).splitlines()[passage["line"] - 1]
    assert [step["fix"] for step in found["next"]] == [
        "Run `vellum read carry --all --reason TEXT`."
    ]
    book.ok("read carry --all --reason Word")
    found = book.ok("read coverage")
    stretches = [(each["state"], each["words"]) for each in found["pages"][3]["stretches"]]
    assert stretches == [("read", 32), ("carried", 10), ("read", 200)]
    assert found["readers"] == [{"reader": "Ann", "way": "round", "words": 1200}]
    assert found["next"] == []


def test_a_cut_is_for_the_author_and_a_move_for_a_reader(book):
    answer(book, "beta", "Ann", 8)
    first, second = (prose(number).split("\n\n") for number in (1, 2))
    book.set_prose(1, "\n\n".join(first[:5] + first[6:]))
    book.set_prose(2, "\n\n".join(second[:3] + second[9:15] + second[3:9] + second[15:]))
    found = book.ok("read coverage")
    assert {(p["change"], p["can_carry"]) for p in found["passages"]} == {
        ("cut", True),
        ("moved", False),
    }
    assert [step["way"] for step in found["next"]] == ["carry", "changes"]
    assert found["unread"] == sum(passage["words"] for passage in found["passages"])
