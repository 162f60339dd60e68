"""No word that a person wrote in an index is lost."""

import random
import re
from collections import Counter

import pytest

from tests.board.boards import BIBLE, EARLY, HOME, LATE, real_board

INDEX, WHY = "ideas/index.md", "--reason Because --yes"
MINE = """# Calls

## plot: the reveal
Above.

- [The early one](early.md) (2) -- my blurb, which
  wraps and names [late](late.md).
  - A point under it.

Below.

### A subheading
- A plain bullet.

---
*unclassified*
Not sorted yet.

- [Late](late.md) — mine (conflicts with: what Ann said)

A footer.
"""


def kept_copy(desk, done):
    return desk.read(re.search(r"\.vellum/objects/\w+", done["message"])[0])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_index_written_by_hand_stays_as_it_is(desk, newline):
    desk.put({INDEX: MINE.replace("\n", newline)})
    assert desk.ok("board index")["written"] == []


def test_a_persons_entry_follows_its_tag_and_is_marked_while_in_conflict(desk):
    desk.put({INDEX: MINE, EARLY: ("plot", "theme")})
    desk.ok("board add-idea New --conflicts early")
    assert "## theme\n- [The early one]" in desk.page(INDEX)
    assert "  - A point under it. (conflicts with: new)\n" in desk.page(INDEX)
    assert desk.ok("board index")["written"] == []
    assert "kept" not in desk.ok(f"board archive new {WHY}")["message"]
    assert Counter(desk.page(INDEX).split()) == Counter(f"{MINE} ## theme".split())


def test_vellums_own_entry_follows_its_card_and_goes_without_a_word(desk):
    desk.put({EARLY: ("chapter 3", "chapter 4")})
    desk.ok("board index")
    assert "chapter 4" in desk.page(INDEX)
    assert "chapter 3" not in desk.page(INDEX)
    assert desk.ok(f"board archive early {WHY}")["message"] == "Archived early."
    assert "plot" not in desk.page(INDEX)


@pytest.mark.parametrize("line", [f"archive late {WHY}", "merge early late --reason Same"])
def test_words_that_go_with_their_card_are_kept(desk, line):
    desk.put({INDEX: "# ideas\n\n- [Late](late.md) — my doubt\n"})
    assert "my doubt" in kept_copy(desk, desk.ok(f"board {line}"))
    assert "my doubt" not in desk.page(INDEX)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (INDEX, "## My own heading\n- [Late](late.md)\n"),
        (INDEX, "- [Late](late.md) once\n- [Late](late.md) twice\n"),
        ("output/index.md", "- [Bible](bible.md)\n- [Gone](gone.md) — my blurb\n"),
    ],
)
def test_words_with_no_place_are_kept(desk, path, text):
    desk.put({path: text})
    assert kept_copy(desk, desk.ok("board index")) == text


def test_a_heading_that_comes_twice_keeps_both_wordings(desk):
    desk.put({INDEX: "# ideas\n\n## plot: one\nFirst.\n\n## plot: two\nSecond.\n"})
    desk.ok("board index")
    assert "## plot: one\nFirst.\n\ntwo\nSecond.\n" in desk.page(INDEX)
    assert desk.ok("board index")["written"] == []


def test_an_index_that_cannot_be_read_is_not_called_current(desk):
    desk.add(INDEX, "<<<<<<< HEAD\n")
    done = desk.run("board index")
    assert done.code == 2
    assert "conflict markers" in done.err
    assert desk.found("index-stale") == []


def test_a_dry_run_names_the_card_that_would_move(desk):
    said = desk.ok("board archive late --reason Because --dry-run")["message"]
    assert f"remove {HOME}/{LATE}\n" in said
    assert f"write {HOME}/{BIBLE}\n" in said


@pytest.mark.parametrize("name", ["auto-gtm", "design-harness-own"])
def test_a_verb_takes_no_word_from_a_real_board(tmp_path, name):
    desk = real_board(tmp_path / name, name)

    def words():
        files = desk.path(HOME).rglob("*.md")
        return Counter((f, word) for f in files for word in f.read_text("utf-8").split())

    before = words()
    assert desk.ok("board add-idea New")["message"] == "Filed ideas/new."
    assert not before - words()
    assert desk.ok("board index")["written"] == []


SHAPES = [
    *("", "", "---", "*unclassified*", "## plot", "## plot: {}", "## {}", "### {}", "{}", "  {}"),
    *(
        "- {}",
        "  - {}",
        "> {}",
        "1. {}",
        "- [Early](early.md) {}",
        "* [[late]] {}",
        "- [{}](no.md)",
    ),
]


@pytest.mark.parametrize("seed", range(4))
def test_no_jumble_of_lines_loses_a_word_or_is_rebuilt_twice(desk, seed):
    chance = random.Random(seed)
    for _ in range(15):
        lines = [chance.choice(SHAPES).format(f"w{n}x") for n in range(chance.randint(1, 14))]
        text = "\n".join(("# ideas", "", *lines, ""))
        desk.put({INDEX: text})
        done = desk.ok("board index")
        after = desk.page(INDEX) + (kept_copy(desk, done) if "kept" in done["message"] else "")
        assert set(re.findall(r"w\d+x", text)) <= set(re.findall(r"w\d+x", after)), text
        assert desk.found("index") == [], text
        assert desk.ok("board index")["written"] == [], text


def test_an_index_that_is_gone_is_made_again(desk):
    before = desk.page(INDEX)
    desk.path(f"{HOME}/{INDEX}").unlink()
    desk.ok("board index")
    assert desk.page(INDEX) == before
