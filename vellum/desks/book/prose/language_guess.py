"""The language of a manuscript, which decides its quotation marks and hyphenation."""

import re
from collections import Counter

from vellum.desks.book.model.story import as_language

_SCRIPTS = {"ja": "[\u3041-\u30fa]", "ko": "[\uac00-\ud7a3]", "zh": "[\u4e00-\u9fff]"}
_COMMON_WORDS = {
    "en": "the and of was with that she his",
    "fr": "les et dans elle qui pas une était",
    "de": "und der nicht das sie ich mit sich",
    "es": "el los y las pero había su muy",
    "it": "che di non per gli della è sono",
    "pt": "não uma com os ela ele em você",
    "nl": "het een van niet ik zijn dat hij",
    "ru": "и не что он на она как это",
}
_SAMPLE = 20_000
_ENOUGH = 0.06
"""The share of a text that its language's commonest words make up, at the least."""


def language_of(text: str, stated: str) -> str:
    """What the file states, unless the text is plainly in another: Word states its own setting."""
    try:
        stated = as_language(stated)
    except ValueError:
        stated = ""
    seen = _seen(text[:_SAMPLE].lower())
    code = stated.partition("-")[0].lower()
    is_belied = seen and seen != code and code in (*_SCRIPTS, *_COMMON_WORDS)
    return seen if is_belied else stated or seen or "en"


def _seen(text: str) -> str:
    for code, script in _SCRIPTS.items():
        if len(re.findall(script, text)) * 5 > len(text):
            return code
    words = Counter(re.findall(r"\w+", text))
    scores = {code: sum(words[w] for w in common.split()) for code, common in _COMMON_WORDS.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > max(words.total() * _ENOUGH, 2) else ""
