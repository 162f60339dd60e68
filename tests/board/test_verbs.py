import json

import pytest

from tests.board.boards import BIBLE, CANVAS, EARLY, FLOOD, HOME, LATE, LOGS, REGISTRY, Desk, idea
from tests.support import posix_only

WHY = "--reason Because --yes"


def test_init_makes_a_valid_empty_board_and_adds_only_what_is_missing(tmp_path):
    desk = Desk(tmp_path)
    desk.write(REGISTRY, '{"theme": "another tool"}')
    assert desk.run("board check").code == desk.run("board add-idea A").code == 2
    desk.ok("board init --dry-run")
    assert len(desk.snapshot()) == 2
    assert desk.ok("board init")["findings"] == []
    registered = {"theme": "another tool", "workspace": HOME, "canvas": CANVAS}
    assert json.loads(desk.read(REGISTRY)) == registered
    assert "output is not assembled yet; ledger not checked" in desk.run("board check").out
    desk.put({"target.md": "Mine"})
    desk.path(LOGS).unlink()
    assert desk.ok("board init")["written"] == [LOGS]


def test_init_does_not_claim_a_page_that_is_there(tmp_path):
    desk = Desk(tmp_path)
    desk.write(CANVAS, "Mine")
    desk.ok("board init")
    assert "docs/board-canvas.html" in desk.ok("board add-idea A")["written"]
    assert desk.read(CANVAS) == "Mine"


def test_a_board_in_no_project_is_drawn_where_the_person_is(desk, empty):
    desk.path(HOME).rename(empty.path("notes"))
    empty.ok("board canvas notes")
    assert empty.path(CANVAS).exists()


def test_a_second_board_is_named_or_entered(desk):
    desk.ok("board init notes")
    desk.ok("board add-idea Other --board notes")
    assert desk.ok("-C notes/ideas board check")["counts"]["ideas"] == 1
    assert desk.ok("board canvas notes")["written"] == ["docs/canvas-notes.html"]
    assert desk.found() == []
    assert "inside the board" in desk.run("board canvas --out notes/c.html").err
    desk.ok("board init")
    desk.write(REGISTRY, json.dumps({"workspaces": [HOME, "notes"]}))
    assert "several boards" in desk.run("board init").err
    desk.ok("board init notes --dry-run")
    done = desk.run("board check")
    assert done.code == 2
    assert f"{HOME} and notes" in done.err


def test_new_cards_are_filed_logged_indexed_and_drawn(desk):
    desk.ok("board add-source Interviews 'Ада *о* [море]' --url 'https://a.example/x y' --tag 1984")
    line = "board add-idea 'No: a · b' --cites ада-о-море,early --conflicts late --tag no"
    desk.ok(line, "--summary", "Mine.", "--reason", "Two\nlines")
    assert desk.page("ideas/no-a-b.md") == (
        '---\nid: no-a-b\ntype: idea\ntags: ["no"]\nconflicts: [late]\n---\n\n# No: a · b\n\n'
        "Mine.\n\n## Cites\n\n- [Ада \\*о\\* \\[море\\]](../sources/interviews/ада-о-море.md)\n"
        "- [Early](early.md)\n"
    )
    assert desk.entries[-1][12:] == " · ideas/no-a-b · create · ∅ → No: a - b · Two lines"
    assert desk.page("ideas/index.md") == (
        "# ideas\n\n## no\n- [No: a · b](no-a-b.md) — Mine. (conflicts with: late)\n\n"
        "## plot\n- [Early](early.md) — She knows by chapter 3. See it.\n\n---\n*unclassified*\n"
        "- [Late](late.md) — She learns in chapter 9, says flood. (conflicts with: no-a-b)\n"
    )
    assert desk.json("board check").techniques == ["board.conflict-open", "board.output-behind"]


def test_a_list_of_citations_is_no_summary(desk):
    desk.ok("board add-idea New --cites flood")
    assert "- [New](new.md)\n" in desk.page("ideas/index.md")


def test_a_name_that_is_taken_or_special_gets_a_number(desk):
    desk.ok(f"board archive late {WHY}")
    for title in ("Late", "Index", "CON"):
        assert desk.ok("board add-idea", title)["written"][0].endswith(f"/{title.lower()}-2.md")


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("add-idea 'EARLY!'", 1, "ideas/early already has the title"),
        ("add-source archives 'the flood'", 1, "already has the title"),
        ("add-idea '...'", 2, "no letter or digit"),
        ("add-idea A --cites flod", 2, "Did you mean flood?"),
        ("add-idea A --conflicts flood", 2, "There is no idea flood"),
        (f"archive 'The flood' {WHY}", 2, "is a source, not an idea"),
        ("add-idea A --summary '[x](no.md)'", 1, "would add an error"),
        ("add-idea A --summary '```' --cites flood", 2, "opens a code fence"),
        ("add-idea Flood", 1, "[[flood]] could be"),
        ("add-source archive A", 2, "Try archives"),
        ("add-source index A", 2, "cannot be a type"),
        ("log late --delta ' ' --reason b", 2, "change is empty"),
        ("init ../outside", 2, "within the project"),
        ("init notes --canvas notes.html", 2, "Leave `--canvas` out"),
        ("init --canvas ../outside.html", 2, "an .html file in the project"),
        ("init --canvas notes.md", 2, "an .html file in the project"),
        (f"init --canvas {HOME}/c.html", 2, "outside the board"),
        ("add-source a A --url nowhere", 2, "is not a URL"),
        ("archive late --reason Because", 2, "add `--yes`"),
        ("archive late --yes", 2, "--reason"),
        ("archive late --yes --reason ' '", 2, "reason is empty"),
        (f"resolve early late --keep both {WHY}", 2, "not marked as conflicting"),
        ("merge late late --reason Because", 2, "with itself"),
        ("log ../../x --delta a --reason b", 2, "No one file"),
        ("assemble", 2, "output already"),
        (f"canvas --out {HOME}/c.html", 2, "inside the board"),
        ("canvas --out notes.md", 2, ".html"),
    ],
)
def test_a_refused_verb_changes_nothing(desk, line, code, words):
    before = desk.snapshot()
    done = desk.run(f"board {line}")
    assert done.code == code, done
    assert words in done.out + done.err, done
    assert desk.snapshot() == before


@pytest.mark.parametrize(
    "line", ["add-idea A", "add-source a A", "archive late", "merge early late", "synced"]
)
def test_a_dry_run_says_what_it_would_log(desk, line):
    before = desk.snapshot()
    said = desk.ok(f"board {line} --reason Because --dry-run")["message"]
    assert " · Because" in said
    assert f"write {LOGS}" in said
    assert desk.snapshot() == before


LINKS = """\
> - [a](../ideas/{0}late.md "T") `[b](../ideas/late.md)` [c](<../ideas/{0}late.md#late>)
>   [d][r] [[late]] [[ideas/{0}late#Late|é]] [e](/docs/design-harness/ideas/{0}late.md?x)

| [[ideas/{0}late\\|f]] | [g](../ideas/{0}late.md) | [g](../ideas/{0}late.md) |
|---|---|---|

[r]:
  ../ideas/{0}late.md
```mermaid
graph TD
  click A "../ideas/{0}late.md"
```"""


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_archiving_mends_links_and_keeps_every_other_byte(desk, encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    own = "[a](../{0}sources/archives/flood.md) [b]({0}early.md) [c](#late) [d]({0}../../x.md)"
    desk.put({BIBLE: saved(LINKS.format("")), LATE: saved(idea("late", own.format("")))})
    desk.put({"ideas/new.md": saved(idea("new", "", "conflicts:\n  - late\nmood: é # kept\n"))})
    desk.ok(f"board archive late {WHY}")
    files = desk.snapshot()
    assert files[f"{HOME}/{BIBLE}"] == saved(LINKS.format("archive/"))
    assert files[f"{HOME}/ideas/archive/late.md"] == saved(idea("late", own.format("../")))
    assert files[f"{HOME}/ideas/new.md"] == saved(idea("new", "", "mood: é # kept\n"))
    assert f"{HOME}/{LATE}" not in files
    logged = [entry.split(" · ")[1:3] for entry in desk.entries[1:]]
    assert logged == [
        ["ideas/late", "archive"],
        ["ideas/new", "relink"],
        ["output/bible", "relink"],
    ]
    # A relink does not pass a hand edit off as logged.
    assert [f["key"].partition(":")[2] for f in desk.found("unlogged")] == [
        "ideas/new",
        "output/bible",
    ]


@pytest.mark.parametrize(("keep", "live"), [("A", "new"), ("late", "late"), ("both", "late new")])
def test_resolving(desk, keep, live):
    desk.ok("board add-idea New --conflicts late")
    desk.ok(f"board resolve new late --keep {keep} {WHY}")
    assert " ".join(page.stem for page in desk.board.live("ideas")) == f"early {live}"
    assert desk.json("board check").techniques == ["board.output-behind"]
    assert "conflicts" not in desk.board.ideas["new"].document.fields


def test_merging(desk):
    desk.put(
        {
            EARLY: idea("early", "See [*late*](late.md) and [it][1].\n\n[1]: a.md", "tags: plot\n"),
            LATE: idea("late", "Mine, [too][1].\n\n[1]: b.md", "tags: other\nconflicts: a\n"),
            "ideas/a.md": idea("a"),
            "ideas/b.md": idea("b", "", "conflicts: [late]\n"),
        }
    )
    desk.ok("board merge early late --reason Because")
    body = "See *late* and [it][1].\n\n[1]: a.md\n\n## Late\n\nMine, [too](b.md).\n\n[1]: b.md"
    assert desk.page(EARLY) == idea("early", body, "tags: plot\nconflicts: [a]\n")
    assert desk.ok("board check")["conflicts"] == [["b", "early"], ["early", "a"]]
    assert "[late](../ideas/early.md)" in desk.page(BIBLE)
    assert "Mine, [too][1]" in desk.page("ideas/archive/late.md")


def test_a_verb_runs_beside_an_old_error_but_leaves_the_canvas(desk):
    desk.add(LATE, "[x](no.md)\n")
    canvas = desk.read(CANVAS)
    assert "canvas was left" in desk.ok(f"board archive late {WHY}")["message"]
    assert desk.read(CANVAS) == canvas


def test_an_index_keeps_what_was_written_round_its_lists(desk):
    desk.put({"ideas/index.md": "# Calls\r\n\r\nMine.\r\n\r\n## plot: the reveal\r\nA note.\r\n"})
    desk.put(
        {"output/index.md": "Prose, with [[bible]].\n\n- [gone](gone.md)\n", "output/b.md": ""}
    )
    desk.ok("board index")
    assert desk.page("ideas/index.md").startswith(
        "# Calls\r\n\r\nMine.\r\n\r\n## plot: the reveal\r\nA note.\r\n\r\n- [Early](early.md)"
    )
    assert desk.page("output/index.md") == "Prose, with [[bible]].\n\n- [b](b.md)\n"
    assert desk.ok("board index")["written"] == []


def test_assembling_needs_a_target(desk):
    desk.path(f"{HOME}/{BIBLE}").unlink()
    desk.put({"target.md": "# T\n\n## Purpose\n\n## Fulfilment map\n"})
    assert "Purpose and Current requirements" in desk.run("board assemble").err
    assert "no output yet" in desk.run(f"board synced {WHY}").err
    desk.ok("board assemble system-design --purpose Mine. --requirements Short.")
    assert "## Purpose\n\nMine.\n" in desk.page("target.md")
    assert desk.page("output/system.md").count("```mermaid") == 2
    assert desk.path(f"{HOME}/output/modules").is_dir()
    assert desk.json("board check").techniques == ["board.output-unanchored"]


def test_status_says_how_the_board_stands(desk):
    desk.ok(f"board add-idea New --conflicts late --cites {FLOOD}")
    said = desk.run("board status").out
    assert "[FAIL] 1 open conflict\n[FAIL] Output is 1 idea behind: new\n" in said
    assert desk.ok("status")["boards"][0]["counts"]["ideas"] == 3


def test_assembling_replaces_nothing_in_the_target(desk):
    desk.path(f"{HOME}/{BIBLE}").unlink()
    assert "has its Purpose already" in desk.run("board assemble --purpose Other.").err
    desk.ok("board assemble")


def test_the_only_board_is_found_though_the_registry_has_no_main_one(desk):
    desk.write(REGISTRY, json.dumps({"workspaces": [HOME]}))
    desk.ok("board init")


def test_a_layers_name_may_be_a_type_of_source(desk):
    desk.ok("board add-source board Minutes")


def test_an_idea_that_cannot_be_read_is_not_moved(desk):
    desk.put({LATE: "---\nid: [\n---\nMine."})
    done = desk.run(f"board archive late {WHY}")
    assert (done.code, desk.page(LATE)) == (2, "---\nid: [\n---\nMine.")


def test_a_dry_run_of_index_says_whether_it_would_write(desk):
    assert "are current" in desk.ok("board index --dry-run")["message"]
    desk.put({"ideas/new.md": idea("new")})
    assert "would write" in desk.ok("board index --dry-run")["message"]
    assert "are current" in desk.ok("board index")["message"]


@pytest.mark.parametrize("body", ["", "[x](no.md)"])
def test_a_board_with_no_canvas_says_nothing_of_one(desk, body):
    desk.write(REGISTRY, json.dumps({"workspace": HOME}))
    desk.add(LATE, body)
    assert "canvas" not in desk.ok("board add-idea New")["message"]


def test_the_first_entry_of_a_ledger_starts_a_list(empty):
    empty.ok("board init")
    empty.write(LOGS, "My log.\n")
    for title in ("One", "Two"):
        empty.ok("board add-idea", title)
    assert [line[:2] for line in empty.read(LOGS).splitlines()] == ["My", "", "- ", "- "]


@posix_only
def test_no_link_leads_a_verb_or_the_canvas_out(desk, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    desk.path(f"{HOME}/sources/letters").symlink_to(outside)
    assert desk.run("board add-source letters One").code == 2
    desk.path(CANVAS).unlink()
    desk.path(CANVAS).symlink_to(outside / "canvas.html")
    done = desk.run("board canvas")
    assert (done.code, list(outside.iterdir())) == (2, [])
    assert "leads out of the project. Name a file with `--out`" in done.err
    desk.ok("board canvas --out", outside / "mine.html")


@posix_only
def test_no_card_is_taken_from_a_folder_that_a_junction_leads_to(desk, monkeypatch):
    desk.write("drafts/far.md", idea("far"))
    desk.path(f"{HOME}/ideas/drafts").symlink_to(desk.path("drafts"))
    monkeypatch.setattr("os.path.islink", lambda _: False)  # As Windows says of a junction.
    assert "leads out of the board" in desk.run(f"board archive far {WHY}").err
    assert desk.read("drafts/far.md") == idea("far")


def test_a_card_may_be_named_by_its_title(desk):
    desk.ok("board add-idea 'She is told'")
    desk.ok("board add-idea New --cites 'the Flood!' --conflicts 'She is told'")
    assert f"](../{FLOOD})" in desk.page("ideas/new.md")
    desk.ok(f"board resolve New 'She is told' --keep 'She is told' {WHY}")
    assert desk.path(f"{HOME}/ideas/archive/new.md").exists()


def test_a_card_written_by_hand_gets_advice_that_works(desk):
    desk.ok("board add-source books 'Tide tables'")
    desk.put({"ideas/My thought.md": "See [[Tide tables]].\n"})
    said = desk.run("board check").out
    assert "Did you mean [[sources/books/tide-tables]]?" in said
    assert "Add `id: My thought` at the very top, between two lines of `---`" in said
    assert 'vellum board log "ideas/My thought" --delta' in said


def test_an_index_that_cannot_be_read_is_named(desk):
    desk.put({"ideas/index.md": b"a\0b"})
    assert "ideas/index.md" in desk.run("board index").err


@pytest.mark.parametrize(
    "touch", [("", ""), ("\n", "  \r\n"), ("# System", "# Mine\n<!-- Soon -->")]
)
def test_a_form_that_was_not_filled_in_is_not_synced(desk, touch):
    desk.path(f"{HOME}/{BIBLE}").unlink()
    desk.ok("board assemble")
    desk.write(f"{HOME}/output/system.md", desk.page("output/system.md").replace(*touch))
    assert "file-structure.md" in desk.run(f"board synced {WHY}").err
    desk.path(f"{HOME}/output/file-structure.md").unlink()
    before = desk.snapshot()
    refused = desk.run(f"board synced {WHY}")
    assert refused.code == 2
    assert "system.md" in refused.err
    assert desk.snapshot() == before
    desk.put({"output/system.md": ("First step", "The flood comes")})
    desk.ok(f"board synced {WHY}")
