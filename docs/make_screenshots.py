"""Draws docs/screenshots/*.svg from the sample book: `python docs/make_screenshots.py`."""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from vellum.cli.running import run_command
from vellum.commands.face import Face
from vellum.desks.book.bible.editing import set_entry
from vellum.desks.book.export.build import export
from vellum.desks.book.model import layout
from vellum.desks.book.reads import reader_acts
from vellum.desks.book.reads.receiving import record, typed_draft
from vellum.desks.book.reads.sending import issue_packet
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.desks.book.reads.verdicts import carry
from vellum.desks.book.state.rebuild import rebuild_state
from vellum.desks.book.writing.start import copy_sample
from vellum.tui.app import VellumApp

FOLDER = Path(__file__).with_name("screenshots")
SIZE = (132, 40)
_ANSWERS = "verdict: ENGAGED\nvoice: 9\nstructure: 8\ndepth: 8\nspecificity: 9\nreader: 7\n"
_BETA_ANSWERS = {
    "Ann": "voice: 9\nstructure: 8\ndepth: 8\nspecificity: 9\nreader: 8\n",
    "Ben": "overall: 8\n",
    "Carmen": "ran_out_at: 3\n",
    "Dov": "overall: 5\n",
}
_NOTES = "Sample answers, model-written for this picture."
_SOFA = "She drove along like that for about the length of a sofa."
_COUGH = "I had ruled long ago that it was a kind of cough."
_CRATES = "They came in crates, and then a pallet came, end over end."
_MARKS = (  # Model-written, like the answers.
    ("Ann", "loved", "Mrs. Lobo had worn a mark.", "I was hers from here."),
    ("Ann", "loved", _COUGH, "I laughed on the bus."),
    ("Ben", "confused", "from the back", "I had no idea that anyone else was in the car."),
    ("Ben", "confused", _COUGH, "Is her father the instructor? I read this twice."),
    ("Carmen", "confused", "provided he takes no part", "Too much at once, for me."),
    ("Ben", "loved", _SOFA, ""),
    ("Carmen", "loved", _SOFA, "The exact unit."),
    ("Dov", "note", "who does our bookings", "Whose bookings? The test centre's?"),
    ("Ann", "loved", "“Cremation,” said Darren.", ""),
    ("Dov", "bored", "None of this affected Sundays.", "I wanted to be back in the car."),
    ("Ben", "confused", _CRATES, "Loose, or in crates?"),
    ("Carmen", "loved", "I would like to record that I reached it.", "Her pride!"),
)
_FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono'"


def exported(root: Path) -> None:
    export(root, formats=["epub"])


def in_revision(root: Path) -> None:
    """The sample passes every gate, so it is given a few things to mend."""
    record(root, Subject(4), "A sample reader", [typed_draft("A sample reader", _ANSWERS, _NOTES)])
    rebuild_state(root)
    set_entry(root, "character-darren", {"status": "deceased", "died-in": "3"})
    set_entry(root, "promise-commentary", {"status": "planted", "payoff-in": "", "target-by": "4"})
    reword(root, 4, " said", " admitted")


def reword(root: Path, number: int, old: str, new: str) -> None:
    chapter = root / layout.chapter_path(number)
    text = chapter.read_text(encoding="utf-8")
    chapter.write_text(text.replace(old, new, 2), encoding="utf-8")


def with_readers(root: Path) -> None:
    """Five made-up people have the book, and it has been touched up since."""
    for name, answers in _BETA_ANSWERS.items():
        record(root, BETA, name, [typed_draft(name, answers, _NOTES)])
    issue_packet(root, BETA, "Eilidh")
    reader_acts.set_aside(root, "Dov", "Only reads thrillers.")
    reword(root, 1, " said", " admitted")
    carry(root, None, "Two verbs.")
    reword(root, 2, " looked", " glanced")
    reword(root, 4, " said", " admitted")


def with_snapshots(root: Path) -> None:
    run_command(["snapshot", "take", "Sent to the readers"], root, Face())
    reword(root, 2, " looked", " glanced")
    run_command(["snapshot", "take", "Before the copy-edit"], root, Face())
    reword(root, 4, " said", " admitted")


def with_notes(root: Path) -> None:
    """Made-up readers have marked the book, and one passage has been mended since."""
    for reader, kind, quote, text in _MARKS:
        words = ["notes", "add", text, "--quote", quote, "--kind", kind, "--reader", reader]
        result = run_command(words, root, Face())
        assert result.ok, result.message
    reword(root, 2, "does our bookings", "does the centre’s bookings")


SHOTS: dict[str, tuple[Callable[[Path], None], str, str]] = {
    "overview": (in_revision, "dark", ""),
    "chapters": (in_revision, "light", "2"),
    "ledger": (in_revision, "dark", "3 down down"),
    "threads": (in_revision, "light", "4 down down left"),
    "reads": (with_readers, "dark", "5 right"),
    "export": (exported, "light", "6"),
    "history": (with_snapshots, "dark", "7 down"),
    "notes": (with_notes, "light", "8 g"),
}


async def draw(root: Path, theme: str, keys: list[str]) -> str:
    app = VellumApp(root)
    app.theme = theme
    async with app.run_test(size=SIZE) as pilot:
        for key in (*keys, None):
            await pilot.pause(1)
            await app.workers.wait_for_complete()
            if key:
                await pilot.press(key)
        svg = app.export_screenshot(simplify=True)
    # The picture must not fetch a font, and its ids must not change from run to run.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL).replace("Fira Code", _FONTS)
    return re.sub(r"terminal-\d+", "t", svg)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    for name, (prepare, theme, keys) in SHOTS.items():
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["VELLUM_CONFIG"] = os.path.join(scratch, "settings.toml")
            root = Path(scratch, "sample")
            copy_sample(root)
            prepare(root)
            svg = asyncio.run(draw(root, theme, keys.split()))
        (FOLDER / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
