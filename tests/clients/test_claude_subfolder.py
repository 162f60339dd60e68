"""Claude Code reads a project's settings only in the folder where it starts."""

from tests.book.looks import check, reply_to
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


def test_a_cold_reader_follows_its_brief_from_a_subfolder(claude, book):
    told = []

    def reader(request):
        told.append((yield from claude.shell("ls ../.claude/hooks/vellum.sh")))
        told.append((yield from claude.shell("vellum cold-read next")))
        told.append((yield from claude.write("work/hand-in/cold-read.txt", reply_to(told[-1]))))
        told.append((yield from claude.shell("vellum cold-read record work/hand-in/cold-read.txt")))
        yield "I have finished."

    def lead():
        yield from claude.launch("cold-reader", "Read on.")

    claude.author("hooks install --anywhere")
    # The host asks the person about any write above the folder in which it was started.
    claude.play(lead(), reader, folder="manuscript", allowed="Bash,Write")

    assert "may not open" not in told[0]
    assert str(book.path("work/hand-in")) in told[1]
    assert check(book, "cold-read")["done"], told[2:]
