"""The output forms that are laid out from the cards."""

import pytest

from tests.board.boards import BIBLE, EARLY, FLOOD, HOME, LATE


def linked(desk, path):
    board = desk.board
    return {page.path for page in board.references[board.pages[path]]}


def test_a_choice_sets_out_the_conflict_and_is_synced_only_once_it_is_decided(desk):
    desk.ok("board add-idea 'A | [b] *c*' --conflicts late")
    before = desk.json("board check").techniques
    desk.ok("board assemble choice --title 'Keep in sync?'")
    path = "output/keep-in-sync.md"
    assert linked(desk, path) == {"ideas/a-b-c.md", LATE, FLOOD}
    assert desk.json("board check").techniques == before
    assert desk.ok("board check")["behind"]["ideas"] == ["a-b-c"]
    assert "under “Decision”" in desk.run("board synced --reason Done --yes").err
    desk.ok("board resolve a-b-c late --keep late --reason Simpler --yes")
    desk.put({path: ("## Decision\n", "## Decision\n\nLate.\n")})
    desk.ok("board synced --reason Done --yes")
    assert desk.found("link") == []


def test_the_order_in_which_options_are_named_favours_none(desk):
    desk.ok("board assemble choice --ideas late,early")
    desk.ok("board assemble choice --ideas early --ideas late")
    assert desk.page("output/choice.md") == desk.page("output/choice-2.md")


def test_a_review_links_the_evidence_and_lists_its_gaps(desk):
    desk.path(f"{HOME}/{BIBLE}").unlink()
    desk.ok("board add-source books Tides --url https://example.org")
    desk.ok("board add-idea Hunch")
    desk.ok("board assemble evidence-review")
    text = desk.page("output/evidence-review.md")
    assert linked(desk, "output/evidence-review.md") == {card.path for card in desk.board.cards}
    assert "cite no card:\n\n- [Hunch]" in text
    assert "no idea cites:\n\n- [Tides]" in text
    assert desk.json("board check").techniques == []
    assert "under “Conclusion”" in desk.run("board synced --reason Done --yes").err
    desk.ok("board assemble evidence-review --tag plot")
    assert linked(desk, "output/evidence-review-plot.md") == {EARLY, LATE, FLOOD}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("choice", "two or more"),
        ("choice --ideas late,late", "two or more"),
        ("choice --ideas late,flood", "no idea flood"),
        ("evidence-review --tag plots", "plot"),
        ("evidence-review --title '?'", "no letter"),
        ("system-design --tag plot", "takes no"),
    ],
)
def test_a_form_without_its_cards_is_refused(desk, line, words):
    before = desk.snapshot()
    done = desk.run(f"board assemble {line}")
    assert (done.code, words in done.err, desk.snapshot()) == (2, True, before), done


def test_separate_conflicts_are_not_made_one_choice(desk):
    desk.ok("board add-idea One --conflicts late")
    desk.ok("board add-idea Two --conflicts early")
    assert "--ideas" in desk.run("board assemble choice").err
