from collections import Counter

import pytest

from tests.board.boards import real_board
from tests.support import shared
from vellum.desks.board.model import Board
from vellum.desks.board.workspace import Workspace

RIGHT = {
    "design-harness-own": (
        {"sources": 36, "ideas": 29, "references": 129, "conflicts": 0, "behind": 0},
        {
            "registry": 1,
            "idea-unsupported": 4,
            "source-no-origin": 22,
            "cites-archived": 11,
            "ledger-short": 113,
        },
        (9, 18, 153),
    ),
    "auto-gtm": (
        {"sources": 8, "ideas": 9, "references": 47, "conflicts": 1, "behind": 1},
        {"conflict-open": 1, "output-behind": 1, "canvas-stale": 1, "source-no-origin": 1},
        (9, 14, 67),
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_real_board_gives_its_counts_and_is_left_as_it_is(tmp_path, name):
    desk, (counts, findings, sizes) = real_board(tmp_path / name, name), RIGHT[name]
    before = desk.snapshot()
    data = desk.ok("board check")
    desk.ok("board status")
    assert data["counts"] == counts
    assert Counter(f["technique"].removeprefix("board.") for f in data["findings"]) == findings
    board = desk.board
    clicks = sum(link.kind == "click" for links in board.links.values() for link, _ in links)
    assert (len(board.live("output")), clicks, len(desk.entries)) == sizes
    assert desk.snapshot() == before


@pytest.mark.parametrize("name", RIGHT)
def test_a_real_boards_most_cited_idea_can_be_archived(tmp_path, name):
    desk = real_board(tmp_path / name, name)
    headings = {line for line in desk.page("ideas/index.md").splitlines() if line.startswith("#")}
    board = desk.board
    cited = Counter(to for page in board.references.values() for to in page if to.layer == "ideas")
    desk.ok("board archive --reason Tried --yes", cited.most_common(1)[0][0].stem)
    assert desk.found("link") + desk.found("index") + desk.found("unlogged") == []
    assert headings <= set(desk.page("ideas/index.md").splitlines())
    assert desk.ok("board index")["written"] == []


def test_the_wikilink_corpus():
    board = Board(Workspace(shared("boards/foam-user-docs"), "docs/user"))
    wikilinks = [
        (page.path, link.line, link.target, target.state)
        for page, links in board.links.items()
        for link, target in links
        if page.document.body[slice(*link.whole)].lstrip("!").startswith("[[")
    ]
    assert len(wikilinks) == 186
    unresolved = [link for link in wikilinks if link[-1] != "found"]
    assert unresolved == [("tools/cli/search.md", 11, "cli-grep", "missing")]
