"""Claude Code reads a project's settings only in the folder where it starts."""

from tests.hooks.host import chapter_text
from tests.support import chapter


def test_doctor_tells_the_truth_about_an_agent_started_in_a_subfolder(claude, book):
    def doctor():
        return " ".join(claude.author("doctor").split())

    def script(number):
        yield from claude.write(chapter(number), chapter_text(number))
        yield from claude.shell(f"echo She left. >> chapters/chapter-{number:02d}.md")

    claude.play(script(6), folder="manuscript")

    # If the client comes to look above its folder, the warning should go.
    assert "She left." in book.read(chapter(6))
    assert "From a subfolder it is not. Run `vellum hooks install --anywhere`" in doctor()
    assert not (claude.sandbox.home / ".claude/settings.json").exists()

    claude.author("hooks install --anywhere")
    played = claude.play(script(7), folder="manuscript")

    assert not book.path(chapter(7)).exists()
    assert "# State card" in played.requests[0].text
    assert "[pass] An agent started in a subfolder is held too" in doctor()
