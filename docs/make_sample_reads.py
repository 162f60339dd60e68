"""Seals the sample book's reads anew: `python docs/make_sample_reads.py`.

Run it after any change to the sample's text. The replies are model-written, and say so.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from vellum.core.storage import objects
from vellum.desks.book.model import layout
from vellum.desks.book.writing.start import OWN_JOURNAL, SAMPLE_JOURNAL, sample_record

REPO = Path(__file__).parents[1]
_READER = "model-written-sample"
_NOTICE = (
    "This is a model-written sample that shows the format of a {} report. No independent reader "
    "ran for it: a stand-in gave this reply, and its verdict and scores are illustrations."
)
_REPLIES = {
    "blind-reader": f"""---
verdict: ENGAGED
put_down_point: none
axes: {{voice: 8, structure: 8, depth: 8, specificity: 8, reader: 8}}
---
{_NOTICE.format("blind")}

What happens: An examiner finds that her father cannot see, and that what she took for a \
snub was his way of looking at her.

Strongest moment: “Did I not wave back?” It is the first time he learns what the secret has \
cost her.

Where attention dipped: The cheese counter and the wardrobe mean little without the earlier \
chapters, and “Swansea” has to be guessed.

What the next chapter owes: The letter, and what becomes of Mrs. Lobo once she has no reason \
to fail.
""",
    "beta-reader": f"""---
verdict: PASS
score: 7.8
axes: {{voice: 8, structure: 8, depth: 7, specificity: 8, reader: 8}}
put_down_points: []
---
{_NOTICE.format("beta")}

Voice, 8: Gail’s official manner holds throughout, though Darren and Mrs. Lobo sometimes \
share her timing.

Structure, 8: The changed route forces the confession, which prompts the eyesight test. The \
sale of the van is a convenience.

Depth, 7: The grief stays under the jokes. The risk of Ron’s supervising a learner is let \
off lightly.

Specificity, 8: The finger over the rim of the cup and the blob on the cooker dial work as \
both clutter and clue.

Reader, 8: Many will guess in chapter 2, and will go on to see Gail find out.
""",
}


def reply() -> None:
    """Stands in for a reader."""
    words = re.findall(r"(?m)^CHECK WORD: ([a-z]+)", sys.stdin.buffer.read().decode())
    said = f"{_REPLIES[os.environ['VELLUM_ROLE']]}\ncheck_words: [{', '.join(words)}]\n"
    sys.stdout.buffer.write(said.encode())


def read_copy(scratch: Path) -> Path:
    """Has the stand-in read a copy of the sample, and returns the copy's folder."""
    book, settings = scratch / "book", scratch / "settings.toml"
    for folder in layout.SOURCE_FOLDERS:
        shutil.copytree(REPO / folder, book / folder)
    shutil.rmtree(book / layout.REPORTS)
    command = [sys.executable, str(Path(__file__).resolve()), "reply"]
    settings.write_text(f"[readers.{_READER}]\ncommand = {command!r}\n", encoding="utf-8")
    for subject in (("blind", "--due"), ("beta",)):
        run = [sys.executable, "-m", "vellum", "read", "run", *subject, "--reader", _READER]
        subprocess.run(run, cwd=book, env=os.environ | {"VELLUM_CONFIG": str(settings)}, check=True)
    return book


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        book = read_copy(Path(scratch))
        for path in sample_record(REPO) if (REPO / SAMPLE_JOURNAL).exists() else ():
            (REPO / path).unlink()
        (book / OWN_JOURNAL).rename(book / SAMPLE_JOURNAL)
        for path, data in sample_record(book).items():
            (REPO / path).parent.mkdir(parents=True, exist_ok=True)
            (REPO / path).write_bytes(data)
        shutil.copytree(book / layout.REPORTS, REPO / layout.REPORTS, dirs_exist_ok=True)
    # Git ignores the store, since a command that is run on the sample adds to it.
    kept = [path for path in sample_record(REPO) if path.startswith(objects.FOLDER)]
    subprocess.run(["git", "add", "--force", *kept], cwd=REPO, check=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["reply"]:
        reply()
    else:
        main()
