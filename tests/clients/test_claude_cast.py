"""Under Claude Code, the author's commands and the book's other roles."""

import re

from tests.book.looks import handing_in
from tests.support import chapter


def test_a_slash_command_reaches_the_model_with_the_authors_words(claude):
    def script():
        yield from claude.shell("true")

    played = claude.play(script(), prompt="/vellum-write-chapter 6 Bram owns up at the weir")

    asked = played.requests[0].text
    assert "vellum outline approve" in asked
    assert "6 Bram owns up at the weir" in asked
    assert "$ARGUMENTS" not in asked


def test_a_critics_findings_become_notes_if_their_quotes_are_in_the_text(claude, book):
    report = "work/hand-in/critic-2.json"
    before = book.read(chapter(2))
    told = {}

    def finding(quote, issue):
        place = {"file": chapter(2), "quote": quote}
        kind = {"audit": "craft", "technique": "repetition", "severity": "warning"}
        return {**kind, "location": place, "issue": issue, "fix": "Vary it."}

    def critic(request):
        page = yield from claude.read(chapter(2))
        text = yield from claude.shell("vellum critique read 2")
        true_quote = page.split("\t")[-2].splitlines()[0]
        findings = [finding(true_quote, "She counts again."), finding("A heron rose.", "Stock.")]
        [record] = re.findall(r"vellum critique record \w+ N --from", request.text)
        for name, listed in (("invented", findings), ("true", findings[:1])):
            yield from claude.write(report, handing_in([text], *listed))
            told[name] = yield from claude.shell(f"{record.replace(' N ', ' 2 ')} {report}")
        told["prose"] = yield from claude.edit(chapter(2), "bridge 2x0 and", "the weir and")
        yield "I have one finding."

    def script():
        yield from claude.launch("critic", "Critique chapter 2.")

    claude.play(script(), critic)

    assert "A heron rose." in told["invented"]
    [note] = book.ok("notes list")["notes"]
    assert (note["chapter"], note["anchor"]) == (2, "exact")
    assert "She counts again." in note["text"]
    assert "vellum:" in told["prose"]
    assert book.read(chapter(2)) == before
