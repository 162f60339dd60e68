"""Takes out of a reply the codes that some programs print even into a pipe."""

from vellum.core.patterns import regex

_CODE = regex(
    r"""(?x)
      \x1b \[ (?P<back> \d{1,3} ) D \x1b \[ K \n   # `ollama run` rubs out half a word to wrap,
    | (?<= \  ) \x1b \[ K \n                       # or wraps after a space.
    | \x1b \[ [0-?]*+ [ -/]*+ [@-~]                # colours, and moves of the cursor
    | \x1b \] [^\x07\x1b\n]*+ (?: \x07 | \x1b \\ ) # titles and links
    """
)


def without_codes(output: str) -> str:
    """The output as its model wrote it: no colours, and no line broken to fit a terminal."""
    pieces = []
    position = 0
    for code in _CODE.finditer(output):
        rubbed_out = int(code["back"] or 0)
        pieces.append(output[position : max(position, code.start() - rubbed_out)])
        position = code.end()
    return "".join((*pieces, output[position:]))
