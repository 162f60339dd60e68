"""Under Claude Code, a critic and a cold reader do their jobs and nothing else."""

from tests.book.looks import ISSUE, check, finding, handing_in, reply_to
from tests.support import chapter


def test_a_critic_hands_in_findings_and_cannot_touch_the_chapter(claude):
    book, told = claude.project, []
    before = book.read(chapter(2))

    def critic(request):
        told.append((yield from claude.edit(chapter(2), "bridge 2x3 ", "ford 2x3 ")))
        text = yield from claude.shell("vellum critique read 2")
        for findings in ([finding(), finding("Bram sang of whales")], [finding()]):
            yield from claude.write("work/hand-in/critic-2.json", handing_in([text], *findings))
            record = "vellum critique record critic 2 --from work/hand-in/critic-2.json"
            told.append((yield from claude.shell(record)))
        yield "One blocker."

    def lead():
        yield from claude.launch("critic", "Chapter 2.")

    claude.play(lead(), critic, allowed="")

    assert "may write only in work/hand-in" in told[0]
    assert "“Bram sang of whales” is not in chapter 2" in told[1]
    assert "Recorded chapter 2" in told[2]
    assert book.read(chapter(2)) == before
    assert not check(book, "critics")["ok"]


def test_a_second_cold_reader_takes_up_where_the_first_stopped(claude):
    book, given = claude.project, []

    def reader_of(words, *issues):
        def reader(request):
            given.append((yield from claude.shell(f"vellum cold-read next --words {words}")))
            reply = reply_to(given[-1], *issues, notes="She fears the water.")
            yield from claude.write("work/hand-in/cold-read.txt", reply)
            yield from claude.shell("vellum cold-read record work/hand-in/cold-read.txt")
            yield "I have stopped."

        return reader

    def lead():
        yield from claude.launch("cold-reader", "Read on.")

    claude.play(lead(), reader_of(300, ISSUE), allowed="")
    assert not check(book, "cold-read")["done"]
    claude.play(lead(), reader_of(3000), allowed="")

    assert "She fears the water." in given[1]
    assert "bridge 1x" not in given[1]
    assert check(book, "cold-read")["done"]
    assert book.ok("cold-read status")["open_issues"] == ["CR-001"]
