"""A reader's remarks on places in the text, and the lines of an answer file that hold them."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex

MARKS = ("confused", "bored", "loved", "typo")
"""What a reader can say of a passage with one tap."""
NOTE, CHANGE, REACTION, ANSWER = "note", "change", "reaction", "answer"
CONTEXT = 80
"""How many characters on either side of a quote are kept, to tell it from the same elsewhere."""

_LINE = regex(r"(?m)^remark: (\{.*)\n")
_END_OF_FIELDS = "\n---\n"


class Remark(NamedTuple):
    """Something that a reader said about a passage, a chapter's end or the author's question."""

    kind: str = NOTE
    """One of `MARKS`; or a note, a tracked change, a reaction to a chapter, or an answer."""
    text: str = ""
    """The reader's own words."""
    quote: str = ""
    """The passage, as their copy printed it, without footnote markers."""
    before: str = ""
    """What their copy printed just before the quote, in the paragraph above if need be."""
    after: str = ""
    page: str = ""
    """The page's id in the packet, such as `chapter-03` or `front-01`, if it is known."""
    id: str = ""
    """Stays the same when the reader rewords the remark, if their copy can tell."""
    question: str = ""
    """The author's question, of which this is the answer."""
    by: str = ""
    """Who made it, if one file holds several people's comments."""


def remark_lines(remarks: Iterable[Remark]) -> str:
    """The lines that hold these remarks, to stand among an answer file's fields."""
    stated = ({name: value for name, value in each._asdict().items() if value} for each in remarks)
    return "".join(f"remark: {json.dumps(fields)}\n" for fields in stated)


def without_remarks(answers: str) -> str:
    """An answer file with its remarks blanked, so that the other fields keep their lines.

    A gate never needs the remarks, and there may be thousands.
    """
    fields, end, notes = answers.partition(_END_OF_FIELDS)
    if "\nremark: " not in fields:
        return answers
    return _LINE.sub("\n", f"{fields}\n").removesuffix("\n") + end + notes


def remarks_in(answers: str, file: str) -> list[Remark]:
    """The remarks in an answer file. Raises if one is damaged."""
    fields = answers.partition(_END_OF_FIELDS)[0] + "\n"
    remarks = []
    for found in _LINE.finditer(fields):
        remark = _as_remark(found[1])
        if remark is None:
            raise UnreadableError(
                "A reader's remark on this line is damaged or cut short.",
                "Ask the reader to save the file again, and to send it as an attachment.",
                file=file,
                line=fields.count("\n", 0, found.start()) + 1,
            )
        remarks.append(remark)
    return remarks


def _as_remark(line: str) -> Remark | None:
    try:
        stated = json.loads(line)
    except (ValueError, RecursionError):
        return None
    known = {name: stated[name] for name in Remark._fields if name in stated}
    if not all(isinstance(value, str) for value in known.values()):
        return None
    # A selection can end in the middle of an emoji, and no file can hold half of one.
    return Remark(**{name: text.encode(errors="replace").decode() for name, text in known.items()})
