# ruff: noqa: E501
import pytest

from tests.board.boards import BIBLE, CANVAS, EARLY, FLOOD, HOME, LATE, LOGS, REGISTRY, idea
from vellum.desks.rules import all_rules

ERROR, WARNING, NOTE = "blocker", "warning", "note"
OLD, NEW = "ideas/archive/old.md", "ideas/new.md"
ENTRY = "- 2030-01-02 · {} · updated · a → b · why\n"


def new(body="", fields=""):
    return {NEW: idea("new", body, fields)}


def logged(*lines):
    return {"logs.md": ("Begun\n", "Begun\n" + "".join(lines))}


def other(text):
    return {"output/other.md": text}


# For each rule: its severity, pages on which it fires, its file and line, and a near miss.
CASES = [
    ("encoding", ERROR, {NEW: b"\x81\x8d\x00"}, f"{NEW}:1", {NEW: idea("new").encode("utf-16")}),
    ("encoding", ERROR, other("A cafÃ©."), "output/other.md:1", other("A café, not `cafÃ©`.")),
    ("conflict-copy", ERROR, {"output/a.md": "A", "output/a 2.md": "A"}, "output/a 2.md:1", {"output/a 2.md": "A"}),
    ("unknown-dir", ERROR, {"notes/a.md": "A"}, "notes/a.md:1", {".notes/a.md": "", "art/a.png": ""}),
    ("frontmatter", ERROR, {NEW: "---\nid: new\n"}, f"{NEW}:1", other("---\nA rule, then prose.")),
    ("frontmatter", ERROR, new(fields="id: new\n"), f"{NEW}:4", new(fields="mood: grey\n")),
    ("frontmatter", ERROR, new(fields="a: b: c\n"), f"{NEW}:4", new(fields="a: 'b: c'\n")),
    ("frontmatter", ERROR, {FLOOD: "---\n- a\n---\n"}, f"{FLOOD}:2", {FLOOD: "---\n---\n"}),
    ("frontmatter", ERROR, new(fields="tags: {a: b}\n"), f"{NEW}:4", new(fields="tags:\n")),
    ("idea-fields", ERROR, {NEW: "---\ntype: idea\n---\n"}, f"{NEW}:1", {"ideas/x/index.md": ""}),
    ("idea-fields", ERROR, {NEW: "---\nid: new\n---\n"}, f"{NEW}:1", new()),
    ("idea-fields", ERROR, new(fields="status: live\n"), f"{NEW}:4", new(fields="state: live\n")),
    ("id-mismatch", ERROR, {NEW: idea("newer")}, f"{NEW}:2", {"ideas/1984.md": idea("1984")}),
    ("id-duplicate", ERROR, {"ideas/archive/late.md": idea("late")}, f"{LATE}:2", {OLD: idea("old")}),
    ("one-tag", ERROR, new(fields="tags: [a, b]\n"), f"{NEW}:4", new(fields="tags: no\n")),
    ("conflict-target", ERROR, new(fields="conflicts: new\n"), f"{NEW}:4", new(fields="conflicts: late\n")),
    ("conflict-target", ERROR, new(fields="conflicts:\n- late\n- lat\n"), f"{NEW}:6", {OLD: idea("old", "", "conflicts: gone\n")}),
    ("conflict-target", ERROR, {OLD: idea("old"), **new(fields="conflicts: old\n")}, f"{NEW}:4", new(fields="conflicts: []\n")),
    ("conflict-layer", ERROR, other("---\nconflicts: late\n---\n"), "output/other.md:2", other("conflicts: late\n")),
    ("conflict-cycle", ERROR, {**new(fields="conflicts: late\n"), LATE: idea("late", "", "conflicts: new\n")}, f"{LATE}:4", new(fields="conflicts: [late, early]\n")),
    ("ref-cycle", ERROR, {**new("[[late]]"), LATE: idea("late", "[[new]]")}, f"{LATE}:8", {OLD: idea("old", "[[new]]"), **new("[[old]] [[new]]")}),
    ("ref-to-board", ERROR, {"board/x.md": "", **new("[[x]]")}, f"{NEW}:8", {"board/x.md": "[[late]] [[y]]", "board/y.md": ""}),
    ("link-dangling", ERROR, new("One\n[x](Late.md)"), f"{NEW}:9", new("[x](late.md)")),
    ("link-ambiguous", ERROR, {"sources/late.md": "", **new("[[late]]")}, f"{NEW}:8", {"sources/late.md": "", **new("[[ideas/late]]")}),
    ("ledger-rewritten", ERROR, {"logs.md": ("Begun", "Began")}, "logs.md:5", {"logs.md": ("One line", "A line")}),
    ("link-anchor", WARNING, new("[[flood#The dyke]]"), f"{NEW}:8", new("[[flood#The wall]]")),
    ("link-malformed", WARNING, new("[x](a b.md)"), f"{NEW}:8", new("`[x](a b.md)` \\[x](a b)")),
    ("link-malformed", WARNING, new("[x][ref]"), f"{NEW}:8", new("a[1][2] [^1][^2] [x][r]\n\n[r]: late.md")),
    ("link-outside", WARNING, new("[x](../../a.md)"), f"{NEW}:8", new(f"[x](/{HOME}/{LATE})")),
    ("ref-backward", WARNING, {"sources/b.md": "[[late]]"}, "sources/b.md:1", {"sources/b.md": "[[flood]]"}),
    ("ref-backward", WARNING, new("[[bible]]"), f"{NEW}:8", new("[[target]]")),
    ("conflict-open", WARNING, new(fields="conflicts: late\n"), f"{NEW}:4", {OLD: idea("old", "", "conflicts: late\n")}),
    ("output-unanchored", WARNING, other("[[target]]"), "output/other.md:1", other('```mermaid\ngraph TD\nA\nclick A "bible.md"\n```')),
    ("target-blank", WARNING, {"target.md": ("Short.", "<!-- Soon -->")}, "target.md:7", {"target.md": ("Short.", "- Long")}),
    ("index-stale", WARNING, new(), "ideas/index.md:1", {"ideas/index.md": ("She knows", "Any\n  words")}),
    ("index-stale", WARNING, {EARLY: ("plot", "theme")}, "ideas/index.md:4", {OLD: idea("old")}),
    ("index-stale", WARNING, {"ideas/index.md": ("## plot\n", "## plot\n- [a](a.md)\n")}, "ideas/index.md:4", {"ideas/index.md": ("## plot", "## plot: why")}),
    ("ledger-format", WARNING, logged("- 2030-02-30 · a · b\n"), "logs.md:6", logged("Prose.\n- 2030-02-28 · a · b\n")),
    ("ledger-format", WARNING, logged("- 2030-02-03 · a\n"), "logs.md:6", logged(ENTRY.format("a"))),
    ("ledger-short", NOTE, logged("- 2030-02-03 · a · b · c·d\n"), "logs.md:6", logged(ENTRY.format("a"))),
    ("unlogged", WARNING, {LATE: ("9", "8")}, f"{LATE}:1", {LATE: ("9", "8"), **logged(ENTRY.format("late"))}),
    ("unlogged", WARNING, {BIBLE: ("From", "By")}, f"{BIBLE}:1", {FLOOD: ("sea", "tide")}),
    ("output-behind", WARNING, logged(ENTRY.format("ideas/late")), "logs.md:5", logged(ENTRY.format("ideas/index"))),
    ("idea-unsupported", NOTE, new(), f"{NEW}:1", new("[[late]]")),
    ("source-no-origin", NOTE, {"sources/b.md": "A book"}, "sources/b.md:1", {"sources/b.md": "<https://example.org>"}),
    ("cites-archived", NOTE, {OLD: idea("old"), **new("[[old]] [[old]]")}, f"{NEW}:8", {OLD: idea("old", "[[late]]")}),
]  # fmt: skip
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])


def test_a_sound_board_has_no_finding(desk):
    data = desk.ok("board check")
    assert data["findings"] == []
    assert data["counts"] == {
        "sources": 1,
        "ideas": 2,
        "references": 4,
        "conflicts": 0,
        "behind": 0,
    }


@each_case
def test_a_rule_fires(desk, case):
    rule, severity, pages, place, _ = case
    desk.put(pages)
    [finding] = desk.found(rule)
    assert "{file}:{line}".format(**finding["location"]) == f"{HOME}/{place}"
    assert finding["severity"] == severity
    assert finding["fix"]
    done = desk.run("board check")
    assert done.code == (1 if severity == ERROR else 0)
    assert f"[board.{rule}" in done.out


@each_case
def test_a_rule_lets_a_near_miss_pass(desk, case):
    desk.put(case[-1])
    assert desk.found(case[0]) == []


def test_every_rule_has_its_cases():
    elsewhere = {"source-changed", "registry", "canvas-stale", "interrupted"}
    declared = {
        rule.id.removeprefix("board.")
        for rule in all_rules().values()
        if rule.id.startswith("board.")
    }
    assert declared == {case[0] for case in CASES} | elsewhere


def test_the_canvas_is_stale_when_what_it_shows_changes(desk):
    desk.append(LOGS, ENTRY.format("a"))
    assert desk.found("canvas-stale") == []
    desk.put({FLOOD: ("sea", "tide")})
    assert desk.found("canvas-stale")[0]["issue"] == "The canvas is out of date."
    desk.path(CANVAS).unlink()
    assert desk.found("canvas-stale")[0]["issue"] == "The canvas is missing."


@pytest.mark.parametrize(
    "registry",
    [
        '{"workspace": "gone"}',
        '{"workspace": "/srv/elsewhere"}',
        '{"workspace": ',
        '{"theme": "x"}',
        "[]",
        f'{{"workspace": "{HOME}", "canvas": "README.md"}}',
        f'{{"workspace": "{HOME}", "canvas": "../out.html"}}',
        f'{{"workspace": "{HOME}", "canvas": "{HOME}/in.html"}}',
    ],
)
def test_a_bad_registry_warns_and_falls_through(desk, registry):
    desk.write(REGISTRY, registry)
    data = desk.ok("board check")
    assert [f["technique"] for f in data["findings"]] == ["board.registry"]
    assert (data["workspace"], data["canvas"]) == (HOME, None)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("## plot", "##\xa0plot").encode(),
    ],
)
def test_files_saved_another_way_give_the_same_result(desk, saved):
    for file in desk.path(HOME).rglob("*.md"):
        file.write_bytes(saved(file.read_text(encoding="utf-8")))
    assert desk.found() == []


def test_a_long_chain_passes_and_a_long_loop_is_named(desk):
    desk.put({f"ideas/n{n}.md": idea(f"n{n}", f"[[n{n + 1}]]") for n in range(1200)})
    desk.put({"ideas/n1200.md": idea("n1200")})
    desk.ok("board canvas")
    desk.put({"ideas/n1200.md": idea("n1200", "[[n0]]")})
    [loop] = desk.found("ref-cycle")
    assert "ideas/n0 → ideas/n1 → ideas/n2" in loop["issue"]
