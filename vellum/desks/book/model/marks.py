"""The files by which a folder is known to hold a book. Every hook loads this, so it stays light."""

import os

CHAPTERS = "manuscript/chapters"
STORY = "kb/story.md"
CONFIG = "kb/project-config.json"


def holds_book(folder: str | os.PathLike[str]) -> bool:
    # git does not keep an empty chapters folder, so a new book's clone has only kb/.
    return os.path.isdir(os.path.join(folder, CHAPTERS)) or any(
        os.path.isfile(os.path.join(folder, file)) for file in (STORY, CONFIG)
    )
