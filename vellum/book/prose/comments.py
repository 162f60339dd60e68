"""Private notes, in `<!-- -->` or `%% %%`, which no reader ever sees."""

import re

GAP = "\0"
"""Stands on each line where a comment was. No readable file holds this character."""

_CLINGING = tuple(".,;:!?’”)")
# An editor's autocorrect turns the hyphens of a comment into a dash.
_OPENER = re.compile(r"<(?<!\\<)!(?:--|[—–])|%(?<!\\%)%")
_BRACKET = re.compile("<!(?:--|[—–])")
_CLOSERS = ("-->", "—>", "–>")


def strip_comments(body: str) -> tuple[str, list[int]]:
    """The text with its line count kept, and the offsets in `body` of unclosed comments.

    An unclosed comment swallows nothing: its text stays, and the caller reports it.
    """
    if "<!" not in body and "%%" not in body:
        return body, []
    kept: list[str] = []
    unclosed: list[int] = []
    copied = position = 0
    while opener := _OPENER.search(body, position):
        end = _end_of(body, opener)
        if end is None:
            unclosed.append(opener.start())
            position = opener.end()
            continue
        before = body[copied : opener.start()]
        if body.startswith(_CLINGING, end):  # The space was the comment's, not the sentence's.
            before = before.rstrip(" \t")
        kept += before, GAP + f"\n{GAP}" * body.count("\n", opener.end(), end)
        copied = position = end
    return "".join(kept) + body[copied:], unclosed


def _end_of(body: str, opener: re.Match[str]) -> int | None:
    """A comment that runs into the next one was never closed, and the prose between is real."""
    if opener[0] != "%%":
        following = _BRACKET.search(body, opener.end())
        limit = following.start() if following else len(body)
        found = ((body.find(closer, opener.end(), limit), closer) for closer in _CLOSERS)
        return next((index + len(closer) for index, closer in found if index >= 0), None)
    index = body.find("%%", opener.end())
    if index < 0:
        return None
    inside, after = body[opener.end() : index], body[index + 2 : index + 6].partition("\n")[0]
    opens_another = inside.rstrip(" \t").endswith("\n\n") and after.strip()
    return None if opens_another else index + 2
