"""What `vellum provenance` says of a team's lenses."""

from tests.hooks.host import Host
from tests.support import BETA, small_book
from tests.team.designs import DESIGN, HUB
from tests.team.test_review import LENSES, by_hand


def lenses(shop, field):
    [team] = shop.json("provenance").data["teams"]
    return [lens[field] for lens in team["lenses"]]


def test_it_holds_only_while_every_lens_is_current(shop):
    assert lenses(shop, "state") == ["not reviewed"] * 3
    assert shop.run("provenance").code == 1
    for lens in LENSES:
        by_hand(shop, lens)
    assert shop.run("provenance").code == 0
    shop.append(DESIGN, "# Changed.\n")
    assert lenses(shop, "state") == ["stale"] * 3
    assert shop.run("provenance").code == 1


def test_a_books_findings_come_after_the_other_work(shop):
    book = small_book(shop.root)
    book.path(BETA).unlink()
    shown = book.run("provenance").out
    issue = book.json("provenance").findings[0]["issue"]
    assert shown.index("not reviewed") < shown.index(issue)


def test_an_approval_that_waives_the_lenses_needs_none(shop):
    shop.ok("team approve --waive-lenses Mine")
    assert lenses(shop, "ok") == [False] * 3
    assert shop.run("provenance").code == 0


def test_a_report_that_was_edited_is_no_longer_witnessed(shop):
    prompt = shop.run("team dispatch tasks").out
    Host(shop).subagent("foreground", "team-lens", prompt, "proposals: {}\nissues: [Too few gates]")
    assert lenses(shop, "known_by") == ["witnessed", None, None]
    shop.replace(f"{HUB}/lenses/tasks.yaml", "Too few gates", "All is well")
    assert lenses(shop, "known_by") == [None] * 3
    assert "tasks: written" in shop.run("provenance").out
