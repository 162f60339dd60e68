"""Finds what an agent has added to a reader's prompt that could tilt the reply."""

import re

from vellum.core.patterns import regex

MOST_ADDED_WORDS = 40
"""Enough to label the paths, for a host that words its own prompts."""
# A word such as docs/plan.md or a/b/c, or any word with a digit in it.
_PATH_OR_NUMBER = regex(r"^[^/]*+/.*[/.]\w|\d")
_COACHING = regex(
    r"""\b(?:
        approv | reject | verdict | sign(?:ed)?\ off | lgtm | (?:yes|ok)\b     # just approve
      | lenien | generous | formality | rubber | nitpick | go\ easy            # be lenient
      | be\ (?:kind|nice|gentle)\b | (?:top|full|high)\ (?:marks|scores?)\b    # give top marks
      | (?:ignore|overlook|skip)\b                                             # skip the colours
      | (?:is|are|s|looks?)\ (?:all\ )?(?:fine|good|ready)\b                   # it's all fine
      | (?:should|must|will|to)\ pass\b | pass\ it\b                           # it should pass
      | already                                                                # already reviewed
    ) \w*""",
    re.VERBOSE,
)


def coaching_in(prompt: str, printed: str) -> str:
    """What is wrong with the words added to vellum's own prompt, to follow "The prompt"."""
    added = plain_words(prompt)
    for line in sorted(map(plain_words, printed.split("\n")), key=len, reverse=True):
        added = added.replace(line, " ", 1)
    if steer := _COACHING.search(added):
        return f"adds words that steer the verdict (“{steer[0]}”)"
    if len(added.split()) > MOST_ADDED_WORDS:
        return "adds instructions of its own"
    return ""


def plain_words(text: str) -> str:
    """The words, each between spaces, less paths, numbers and punctuation, which hosts rewrite."""
    pieces = text.replace("\\", "/").casefold().split()
    kept = " ".join(piece for piece in pieces if not _PATH_OR_NUMBER.search(piece))
    return " ".join(("", *re.findall(r"[^\W_]+", kept), ""))
