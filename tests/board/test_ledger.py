import json
import shutil

import pytest

from tests.board.boards import BIBLE, EARLY, HOME, LATE, LOGS, Desk, idea
from tests.support import REPO, posix_only

JOURNAL = ".vellum/journal/board.jsonl"


def behind(desk):
    return desk.ok("board check")["behind"]


@pytest.mark.parametrize("witness", ["journal", "git"])
@pytest.mark.parametrize("change", [lambda e: e[1:], lambda e: e[::-1], lambda e: [*e[:-1], "- x"]])
def test_a_rewritten_ledger_stops_every_verb_until_it_is_accepted(desk, witness, change):
    desk.ok("board add-idea New")
    if witness == "git":
        shutil.rmtree(desk.path(".vellum"))
        desk.commit()
    desk.write(LOGS, "\n".join(change(desk.entries)))
    assert desk.json("board add-idea More").techniques == ["board.ledger-rewritten"]
    assert desk.run("board canvas").code == 1
    desk.ok("board log --accept-ledger --reason Tidied")
    desk.ok("board add-idea More")
    assert desk.ok("board check")["ledger"] == "whole"
    desk.write(LOGS, "\n".join(desk.entries[:-1]))
    assert desk.json("board check").data["ledger"] == "rewritten"


def test_what_the_first_release_stored_is_still_read(tmp_path):
    desk = Desk(shutil.copytree(REPO / "tests/board/released/1", tmp_path / "old"))
    data = desk.ok("board check")
    assert (data["ledger"], data["behind"]["ideas"], desk.found("unlogged")) == (
        "whole",
        ["late"],
        [],
    )
    desk.replace(LOGS, "Cut", "Kept")
    assert desk.found("ledger-rewritten")


def test_with_no_witness_the_ledger_is_not_checked(desk):
    shutil.rmtree(desk.path(".vellum"))
    desk.write(LOGS, "")
    assert desk.ok("board check")["ledger"] == "not checked"


def test_an_edited_journal_shuts_the_gate(desk):
    desk.replace(JOURNAL, "ideas/late", "ideas/lame")
    for line in ("check", "add-idea New", "log --accept-ledger --reason Mine"):
        assert "journal-damaged" in desk.json(f"board {line}").techniques


@pytest.mark.parametrize("order", [1, -1])
def test_two_machines_entries_merge_in_either_order(desk, order):
    start, sides = {name: desk.read(name) for name in (LOGS, JOURNAL)}, []
    for name in ("early", "late"):
        desk.edit(start)
        desk.ok(f"board log {name} --delta a --reason b")
        sides.append({file: desk.read(file).removeprefix(text) for file, text in start.items()})
    desk.edit({file: start[file] + "".join(s[file] for s in sides[::order]) for file in start})
    desk.ok("board add-idea New")
    assert behind(desk)["ideas"] == ["early", "late", "new"]
    desk.write(LOGS, "\n".join(desk.entries[:1] + desk.entries[2:]))
    assert desk.found("ledger-rewritten")


def test_a_verb_takes_into_the_baseline_only_what_is_logged(desk):
    desk.put({EARLY: ("3", "4"), LATE: ("9", "8"), "target.md": ("Short", "Long")})
    desk.ok(f"board log {HOME}/{LATE} --delta '9 → 8' --reason Pace")
    assert len(desk.found("unlogged")) == 2
    assert (
        "stays behind ideas/early and target" in desk.ok("board synced --reason S --yes")["message"]
    )
    assert behind(desk) == {"ideas": ["early"], "target": True}
    desk.append(LOGS, "- 2030-01-01 · early + target.md · updated\n")
    desk.ok("board synced --reason S --yes")
    assert (behind(desk), desk.found("unlogged")) == ({"ideas": [], "target": False}, [])
    desk.put({EARLY: ("4", "5")})  # An entry excuses no edit after the one that it was about.
    assert len(desk.found("unlogged")) == 1


def test_an_idea_deleted_by_hand_is_unlogged_and_leaves_output_behind(desk):
    desk.ok("board add-idea New")
    desk.ok("board synced --reason S --yes")
    desk.path(f"{HOME}/ideas/new.md").unlink()
    assert "is gone" in desk.found("unlogged")[0]["issue"]
    desk.ok("board log new --delta gone --reason Oops")
    assert (behind(desk)["ideas"], desk.found("unlogged")) == (["new"], [])


@pytest.mark.parametrize(
    ("entry", "ideas"),
    [
        ("output/bible · re-derived", []),
        ("output — sync of the reveal · two pages", []),
        ("output/bible · updated", ["late"]),
        ("output/sync-rules · hand edit", ["late"]),
        ("output-auto-refresh · sync rule changed", ["late"]),
        ("ideas/early · relink", ["late"]),
        ("early / late · updated", ["early", "late"]),
    ],
)
def test_the_sync_point(desk, entry, ideas):
    desk.append(LOGS, f"- 2030-01-01 · ideas/late · updated\n- 2030-01-02 · {entry}\n")
    assert behind(desk)["ideas"] == ideas


def test_a_ledger_in_windows_1252_takes_an_arrow(desk):
    shutil.rmtree(desk.path(".vellum"))
    desk.write(LOGS, "- 2030-01-01 · café · made\r\n".encode("cp1252"))
    desk.ok("board add-idea New")
    assert desk.read(LOGS).startswith("- 2030-01-01 · café · made\r\n- ")
    assert "∅ → New" in desk.entries[-1]


@pytest.mark.parametrize(("kept", "line"), [([0, 2], 2), ([], 1)])
@pytest.mark.parametrize("witness", ["journal", "git"])
def test_a_lost_entry_is_pointed_to(desk, witness, kept, line):
    for title in ("One", "Two"):
        desk.ok("board add-idea", title)
    if witness == "git":
        desk.commit()
    desk.write(LOGS, "\n".join(desk.entries[n] for n in kept))
    assert desk.found("ledger-rewritten")[0]["location"]["line"] == line


def test_two_boards_keep_their_ledgers_apart(desk):
    desk.ok("board init notes")
    desk.ok("board add-idea Other --board notes")
    desk.ok("board add-idea More --board notes")
    assert desk.ok("board check")["ledger"] == "whole"
    desk.replace(LOGS, "Begun", "Began")
    assert desk.found("ledger-rewritten")


def test_an_entry_that_was_merged_in_early_is_guarded_from_the_next_verb_on(desk):
    theirs = "- 2020-01-01 · early · updated · a → b · Theirs\n"
    desk.replace(LOGS, desk.entries[0], theirs + desk.entries[0])
    desk.ok("board add-idea New")
    desk.replace(LOGS, theirs, "")
    assert desk.found("ledger-rewritten")


def test_git_still_guards_what_it_has_once_the_journal_has_a_baseline(desk):
    shutil.rmtree(desk.path(".vellum"))
    desk.commit()
    desk.ok("board add-idea New")
    desk.replace(LOGS, "Begun", "Began")
    assert "git's HEAD" in desk.found("ledger-rewritten")[0]["issue"]


def test_the_output_is_behind_from_its_last_sync_and_only_by_ideas(desk):
    desk.ok("board add-idea New")
    desk.append(LOGS, "- 2030-01-01 · sources/archives/early · updated\n")
    [finding] = desk.found("output-behind")
    line = desk.read(LOGS).splitlines().index(desk.entries[0]) + 1
    assert (finding["location"]["line"], behind(desk)["ideas"]) == (line, ["new"])


@pytest.mark.parametrize(("path", "name"), [(BIBLE, "bible"), (EARLY, "early")])
def test_an_entry_may_name_a_file_without_its_folder(desk, path, name):
    desk.add(path, "More.\n")
    desk.append(LOGS, f"- 2030-01-01 · {name} · updated\n")
    assert desk.found("unlogged") == []


def test_git_alone_is_a_witness(desk):
    shutil.rmtree(desk.path(".vellum"))
    desk.commit()
    assert desk.ok("board check")["ledger"] == "whole"


def test_one_boards_baseline_is_no_witness_for_another(desk):
    shutil.copytree(desk.path(HOME), desk.path("notes"))
    assert desk.ok("board check notes")["ledger"] == "not checked"


def test_a_verb_records_its_own_entry_and_no_earlier_one_again(desk):
    desk.ok("board log early --delta a --reason b")
    records = map(json.loads, desk.read(JOURNAL).splitlines())
    [logged] = [record["data"] for record in records if record["event"] == "logged"]
    assert len(logged["entries"]) == 1
    assert "merged" not in logged


@pytest.mark.parametrize("name", ["target", "sources"])
def test_an_entry_for_the_target_or_a_layer_is_not_about_an_idea_of_that_name(desk, name):
    desk.put({f"ideas/{name}.md": idea(name)})
    desk.ok(f"board log ideas/{name} --delta new --reason Mine")
    desk.ok("board synced --reason S --yes")
    desk.append(LOGS, f"- 2030-01-01 · {name} · updated\n")
    assert behind(desk) == {"ideas": [], "target": name == "target"}


@pytest.mark.parametrize(
    ("path", "name", "is_logged"),
    [
        (BIBLE, "output/bible", True),
        (BIBLE, "output", True),
        (EARLY, "ideas", False),
        ("target.md", "target", True),
        ("target.md", "", False),
    ],
)
def test_which_entries_account_for_an_edit(desk, path, name, is_logged):
    desk.add(path, "More.\n")
    desk.append(LOGS, f"- 2030-01-01 · {name} · updated\n")
    assert (desk.found("unlogged") == []) == is_logged


@posix_only
def test_an_idea_that_cannot_be_opened_is_a_finding_and_the_ledger_is_still_checked(desk):
    desk.path(f"{HOME}/ideas/lost.md").symlink_to("nowhere.md")
    done = desk.json("board check")
    assert (done.code, done.data["ledger"]) == (1, "whole")
    assert "link to a file that is gone" in done.findings[0]["issue"]
