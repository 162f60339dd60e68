"""What a name does in its sentence."""

import re
from enum import IntEnum

from vellum.core.patterns import regex
from vellum.desks.book.cast import english
from vellum.desks.book.prose.scan import Scan

_REACH = 240
_NEAR = 48
# What stands just before a sentence's first word.
_OPENING = regex(r"(?:^|[.!?…:][”’\"')]* |[“‘\"(]|(?:^| )'|[—–] ?|--)$")
# What stands before the subject of a clause: `; and then poor `.
_CLAUSE = regex(
    r"(?:^|[.!?…;:,][”’\"')]* |[”’\"'] |[—–] ?|--)"
    r"(?:(?:and|but|then|so|now|yet|here|at last|at once|meanwhile|\w+ly),? ){0,2}"
    r"(?:(?:the|poor|old|young|little) ){0,2}$",
    re.IGNORECASE,
)
# A speech tag before a name: `” said old `.
_TAG_BEFORE = regex(
    r"(?:(?P<quoted>[”’\"'»],?|[—–]|--) ?|[,?!] )(?:\w+ly )?(?P<verb>[a-z]+)"
    r"(?: (?:on|in|out))? (?:(?:the|poor|old|young|little) ){0,2}$"
)
# The verb after a name, past an aside and an adverb: `, who was tired, slowly sat down`.
_VERB_AFTER = regex(
    r"(?:, [^,.;“”\"]{1,60},)?(?: (?:[a-z]+ly|then|now|again|only|just|also|at once))?"
    r" (?P<verb>[a-z]+)\b(?: (?P<next>[a-z]+))?"
)
_SPEECH_FOLLOWS = regex(r"[^.!?“”\"]{0,50}[,:] ?[“‘\"']")
_SPEECH_ENDED = regex(r"[,.!?…—–-][”’\"'»],? (?:the )?$")
_LOOKS_BACK = regex(
    r"\b(?:had|once|used to|ago|always|often|never|would|remember\w*|recall\w*|memor\w+|dream\w*"
    r"|imagin\w+|alive|lifetime|years|earlier|that (?:night|day)|letter|diary|note|photograph"
    r"|portrait|picture|recording|died|death|grave)\b|[’']d\b",
    re.IGNORECASE,
)
# What stands before and after a name that is called in speech: `Come, my dear Watson!`
_CALLED = regex(r"(?:, |[“‘\"'.!?] ?)(?:(?:[Mm]y )?(?:[Dd]ear(?:est)?|good) )?$")
_CALL_ENDS = regex(r"[?!]|[,.;](?! (?:the|a|an|who|whose|of|and [A-Z]|[A-Z]\w+,))")
_DIRECTIONS = ("at", "up", "down", "round", "around", "away", "back", "over", "out", "across")
_FIGURATIVE = ("for", "with", "from", "of", "no")
_LIGHT_VERBS = ("came", "went", "took", "put", "held", "stood", "comes", "goes", "takes")
_INVERTED_ONLY = ("went", "put", "broke", "cut", "chimed")
_PLAIN_TAGS = ("said", "says", "replied", "cried")


class SentenceRole(IntEnum):
    """What a name does in its sentence. A higher one is a surer sign that they are in the scene."""

    SPOKEN_OF = 0
    """In speech, verse or a quoted letter."""
    NARRATED = 1
    SUBJECT = 2
    """Of a verb that does not put them in the room: `Selden knew`."""
    ADDRESSED = 3
    ACTS = 4
    SPEAKS = 5


def opens_sentence(scan: Scan, start: int) -> bool:
    """Whether the word at this offset is the first of a sentence or a speech."""
    return bool(_OPENING.search(scan.around(start, start, 6)[0]))


def role_at(scan: Scan, start: int, end: int) -> SentenceRole:
    """The role of the name between these offsets."""
    before, after = scan.around(start, end, _REACH)
    near = before[-_NEAR:]
    if after.startswith(("’s", "'s", "’ ")):
        return SentenceRole.NARRATED if scan.is_narrated(start) else SentenceRole.SPOKEN_OF
    if not scan.is_narrated(start):
        called = _CALL_ENDS.match(after) and _CALLED.search(near[-16:]) and scan.is_spoken(start)
        return SentenceRole.ADDRESSED if called else SentenceRole.SPOKEN_OF
    if _follows_tag(near):
        return SentenceRole.SPEAKS
    verb = _VERB_AFTER.match(after)
    if not verb:
        return SentenceRole.NARRATED
    word = verb["verb"]
    speaks = word in english.SPEECH_VERBS
    if speaks and _SPEECH_ENDED.search(near[-8:]) and near.rstrip("the ")[-2] != ".":
        return SentenceRole.SPEAKS
    if not (speaks or word in english.ACTION_VERBS or word in english.MIND_VERBS):
        return SentenceRole.SUBJECT if word.endswith("ed") else SentenceRole.NARRATED
    if not _CLAUSE.search(near) or _looks_back(before, after):
        return SentenceRole.SUBJECT
    if speaks and _SPEECH_FOLLOWS.match(after, verb.end("verb")):
        return SentenceRole.SPEAKS
    return SentenceRole.ACTS if _is_bodily(word, verb["next"] or "") else SentenceRole.SUBJECT


def _follows_tag(before: str) -> bool:
    """Whether the name is a speech tag's speaker: `“No,” said Selden`, not `he asked Selden`."""
    tag = _TAG_BEFORE.search(before)
    if not tag:
        return False
    if not tag["quoted"] or tag["quoted"][0] in "—–-":
        return tag["verb"] in _PLAIN_TAGS
    return tag["verb"] in english.SPEECH_VERBS or tag["verb"] in _INVERTED_ONLY


def _looks_back(before: str, after: str) -> bool:
    """Whether the sentence, or the one that leads into it, tells of another time."""
    lead = " ".join(re.split(r"[.!?] ", before.rpartition("”")[2])[-2:])
    return bool(_LOOKS_BACK.search(lead) or _LOOKS_BACK.search(re.split(r"[.!?“\"]", after)[0]))


def _is_bodily(verb: str, following: str) -> bool:
    """Whether a verb, with the word after it, is something that a body does in a scene."""
    if verb in ("looked", "looks"):
        return following in _DIRECTIONS
    if verb in _LIGHT_VERBS and following in _FIGURATIVE:
        return False
    return verb in english.ACTION_VERBS or verb in english.SPEECH_VERBS
