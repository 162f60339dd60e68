"""Tells a tag by which an author files a scene, `#revise`, from a hashtag in the story."""

import re
from collections.abc import Iterator

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import ENDS_A_SENTENCE
from vellum.desks.book.prose.foreign.masking import bare

_TAG = regex(r"#(?<![^\s\0]#)[^\W\d_][\w/-]*+")
_OF_THE_TRADE = regex(
    r"""
    \# (?: to-?do | fix(?:me)? | revis(?:e|it|ion) | rewrite | edit(?:ed)? | (?:first-?)?draft\d*
         | wip | tk | tbd | cut | check | expand | research | continuity | foreshadow(?:ing)?
         | pov | scene | chapter | plot | subplot | outline
       ) (?: [/_-] [\w/-]* )?
    | \# [\w-]+ / [\w/-]+       # Only a vault's tags are nested.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OF_A_MESSAGE = regex(
    r"""
      : (?: \s | $ ) | @\w | [\U0001f300-\U0001faff]
    | \b (?: text(?:s|ed)? | tweet\w* | post(?:s|ed)? | typed | caption\w* | hashtags? | trending
           | messag\w+ | phone | screen | repl(?:y|ied) | lol | omg | instagram | twitter ) \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_REACH = 400
_MOST_ON_A_LINE = 12


def filing_tags(text: str) -> Iterator[re.Match[str]]:
    """Yields the tags of a masked text that do not read as the story's own."""
    for tag in _TAG.finditer(text):
        above, _, before = text[max(tag.start() - _REACH, 0) : tag.start()].rpartition("\n")
        after = text[tag.end() : tag.end() + _REACH].partition("\n")[0]
        if _OF_THE_TRADE.fullmatch(tag[0]):
            if not _is_in_speech(before):
                yield tag
        elif _stands_apart(before, after) and not _is_in_a_message(tag[0], before, above):
            yield tag


def _is_in_speech(before: str) -> bool:
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")


def _stands_apart(before: str, after: str) -> bool:
    """Whether it is on a line of tags, or among those that follow a line's last sentence."""
    if after.count("#") > _MOST_ON_A_LINE:
        return False
    words = bare(_TAG.sub("", before))
    return not bare(_TAG.sub("", after)) and (not words or bool(ENDS_A_SENTENCE.search(words[-9:])))


def _is_in_a_message(tag: str, before: str, above: str) -> bool:
    is_set_apart = before.lstrip().startswith((">", "*", "_", "<"))
    is_slogan = any(map(str.isupper, tag[2:])) or bare(_TAG.sub("", before)).endswith("!")
    last_paragraph = above.rstrip().rpartition("\n\n")[2]
    return is_set_apart or is_slogan or bool(_OF_A_MESSAGE.search(f"{last_paragraph}\n{before}"))
