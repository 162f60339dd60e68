"""Draws a model-written board in Chromium: `python docs/make_board_screenshot.py`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from vellum.desks.board.verbs import acting, adding, starting
from vellum.desks.board.verbs.drawing import build
from vellum.desks.board.workspace import discover

PICTURE = Path(__file__).with_name("screenshots") / "board.png"
SOURCES = [
    ("archives", "The flood of 1953", "setting"),
    ("interviews", "A sluice keeper's night", "setting"),
    ("maps", "The marsh before the wall", "setting"),
    ("books", "Tide tables, 1950 to 1955", "setting"),
    ("readers", "Chapter 9 drags", "feedback"),
    ("readers", "Everyone guessed the brother", "feedback"),
]
# Each idea's title, its tag, what it cites, and what it conflicts with.
IDEAS = [
    ("Mara learns late", "plot", "the-flood-of-1953", ""),
    ("Mara knows by chapter 3", "plot", "chapter-9-drags", "mara-learns-late"),
    ("Tom left the sluice open", "plot", "a-sluice-keepers-night", ""),
    ("The inquest is the climax", "plot", "mara-knows-by-chapter-3", ""),
    ("The sea is never named", "voice", "the-marsh-before-the-wall", ""),
    ("One tide to a chapter", "voice", "tide-tables-1950-to-1955", ""),
]  # fmt: skip
PAGES = {
    "index.md": "# The Sea Wall\n",
    "output/story-bible.md": """# Story bible

[Mara knows](../ideas/mara-knows-by-chapter-3.md), so [[the-inquest-is-the-climax]].

```mermaid
flowchart TB
  flood([The flood]) --> finds[Mara finds the key] & hides[Tom hides the log]
  finds & hides --> inquest{The inquest}
  inquest -->|she speaks| leaves[Tom leaves]
  inquest -->|she is silent| stays[The wall is rebuilt]
  click finds "mara.md"
  click hides "tom.md"
```
""",
    "output/mara.md": "# Mara\n\n[[mara-knows-by-chapter-3]]\n",
    "output/tom.md": "# Tom\n\n[[tom-left-the-sluice-open]]\n",
    "board/endings.md": "# Three endings, compared\n\n[[the-inquest-is-the-climax]]\n",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        root = Path(scratch)
        starting.init(root)
        workspace = discover(root)
        verbs = [adding.add_source(kind, title, tag=tag) for kind, title, tag in SOURCES]
        for title, tag, *named in IDEAS:
            cites, conflicts = map(adding.ids_in, named)
            verbs.append(adding.add_idea(title, tag=tag, cites=cites, conflicts=conflicts))
        for verb in verbs:
            acting.perform(workspace, verb, "Example")
        for path, text in PAGES.items():
            (root / workspace.file(path)).write_text(text, encoding="utf-8")
        build(workspace)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto((root / workspace.canvas).as_uri())
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
