"""Under Claude Code, the author's commands and the book's other roles."""


def test_a_slash_command_reaches_the_model_with_the_authors_words(claude):
    def script():
        yield from claude.shell("true")

    played = claude.play(script(), prompt="/vellum-write-chapter 6 Bram owns up at the weir")

    asked = played.requests[0].text
    assert "vellum outline approve" in asked
    assert "6 Bram owns up at the weir" in asked
    assert "$ARGUMENTS" not in asked
